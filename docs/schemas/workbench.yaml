# The server, its library and its events.

Status:
  type: object
  required: [version, demo, library, upload_limit, notes]
  properties:
    version: { type: string }
    demo: { type: boolean }
    library: { type: string, description: Its folder }
    upload_limit: { type: integer, description: Bytes }
    notes: { type: array, items: { type: string }, description: Such as why the demo has no Android phone }

Items:
  type: object
  required: [items]
  properties:
    items: { type: array, items: { $ref: "#/Item" } }

Item:
  description: Text that is not known is empty.
  type: object
  required: [id, name, kind, format, platform, app, build, device, simulated, date_ms, duration, size, state,
    complete, tags, notes, origin, headline, extension, written_ms, renamed_marks]
  properties:
    id: { type: string }
    name: { type: string }
    kind: { enum: [recording, trace], description: Dumps and Instruments exports count as traces }
    format: { type: string }
    platform: { type: string }
    app: { type: string }
    build: { type: string }
    device: { type: string }
    simulated: { type: boolean }
    date_ms: { type: integer, description: "Unix time at which it was recorded or, for a trace, added" }
    written_ms: { type: integer, description: "Unix time at which its file was last written, or 0" }
    extension: { type: string, description: Of the name that a renamed trace came with }
    renamed_marks: { type: array, items: { $ref: "recording.yaml#/Mark" }, description: One with an empty text was removed }
    duration: { type: number, description: Seconds }
    size: { type: integer }
    state: { enum: [running, finished, interrupted] }
    complete: { type: boolean }
    tags: { type: array, items: { type: string }, description: A run's own come as KEY=VALUE }
    notes: { type: string }
    origin: { type: string, description: "Tells a file that was added before, and has not changed since" }
    headline: { $ref: "common.yaml#/Numbers", description: "frames, late, fps, fps_low_1pct, jank, big_jank, stutter_percent, frame_time_p99_ms; empty while running" }

Trash:
  type: object
  required: [deleted]
  properties:
    deleted: { type: array, items: { $ref: "#/Deleted" } }

Deleted:
  type: object
  required: [item, kept_until_ms]
  properties:
    item: { $ref: "#/Item" }
    kept_until_ms: { type: integer, description: Unix time }

Settings:
  type: object
  required: [settings]
  properties:
    settings: { type: object, additionalProperties: { type: string } }

Jobs:
  type: object
  required: [jobs]
  properties:
    jobs: { type: array, items: { $ref: "#/Job" } }

Job:
  type: object
  required: [id, kind, t, duration]
  properties:
    id: { type: string }
    kind: { enum: [capture, query] }
    t: { type: number, description: Seconds since it began }
    duration: { type: [number, "null"], description: "How long it is to take, once that is known" }

Text:
  type: object
  required: [text]
  properties:
    text: { type: string }

ServerEvent:
  oneOf:
    - $ref: "#/HelloEvent"
    - $ref: "#/PhonesEvent"
    - $ref: "#/StartedEvent"
    - $ref: "#/TickEvent"
    - $ref: "#/MarkEvent"
    - $ref: "#/AttachmentEvent"
    - $ref: "#/CausesEvent"
    - $ref: "#/StoppedEvent"
    - $ref: "#/LibraryEvent"

HelloEvent:
  description: First on each connection
  allOf: [{ $ref: "recording.yaml#/LiveList" }]
  type: object
  required: [type]
  properties:
    type: { const: hello }

PhonesEvent:
  description: The phones have changed
  allOf: [{ $ref: "phones.yaml#/Phones" }]
  type: object
  required: [type]
  properties:
    type: { const: phones }

StartedEvent:
  type: object
  required: [type, live]
  properties:
    type: { const: started }
    live: { $ref: "recording.yaml#/Live" }

TickEvent:
  description: Once a second for each live recording
  type: object
  required: [type, id, t, published_ms, samples, frames]
  properties:
    type: { const: tick }
    id: { type: string }
    t: { type: number }
    published_ms: { type: number, description: Unix time at which the recorder published it }
    samples: { $ref: "common.yaml#/Numbers", description: By series key }
    frames: { $ref: "recording.yaml#/Frames", description: "The new ones, exact" }

MarkEvent:
  description: The user's or a derived one
  type: object
  required: [type, id, mark]
  properties:
    type: { const: mark }
    id: { type: string }
    mark: { $ref: "recording.yaml#/Mark" }

AttachmentEvent:
  type: object
  required: [type, id, attachment]
  properties:
    type: { const: attachment }
    id: { type: string }
    attachment: { $ref: "recording.yaml#/Attachment" }

CausesEvent:
  description: A late frame or stall has got its cause, or the trace had a gap
  type: object
  required: [type, id, causes]
  properties:
    type: { const: causes }
    id: { type: string }
    causes: { $ref: "commands.yaml#/CauseRanking" }

StoppedEvent:
  type: object
  required: [type, id, error]
  properties:
    type: { const: stopped }
    id: { type: string }
    error: { oneOf: [{ $ref: "common.yaml#/Failure" }, { type: "null" }], description: What ended it }

LibraryEvent:
  description: "An item was added, changed or deleted"
  type: object
  required: [type, id]
  properties:
    type: { const: library }
    id: { type: string }
