# What a trace's charts draw. Times are microseconds since its start. A text is a place in `texts`, and a thread one
# in `threads`.

TraceResult:
  description: "The result, with what its charts need"
  allOf: [{ $ref: "result.yaml#/Result" }, { $ref: "gates.yaml#/Judged" }]
  type: object
  required: [charts]
  properties:
    charts: { $ref: "#/Charts" }

Charts:
  allOf: [{ $ref: "#/Tables" }]
  type: object
  required: [start_ns, has_threads, apps, timelines]
  properties:
    start_ns: { type: string, description: "The start of the trace, in digits since it can be too large for JavaScript" }
    has_threads: { type: boolean }
    apps: { type: array, items: { $ref: "#/AppCharts" }, description: In the order of the result's }
    timelines: { type: array, items: { $ref: "#/Timeline" } }

Tables:
  type: object
  required: [threads, texts]
  properties:
    threads: { type: array, items: { $ref: "#/Thread" } }
    texts: { type: array, items: { type: string } }

AppCharts:
  type: object
  required: [own_numbers, frames, incidents]
  properties:
    own_numbers: { type: array, items: { type: string }, description: The names of those that only its kind of file has }
    frames: { type: array, items: { $ref: "#/FrameRow" } }
    incidents: { type: array, items: { $ref: "#/IncidentCharts" }, description: In the order of the app's }

FrameRow:
  description: >-
    Start; length; time to the deadline; frame time; verdict and layer, as texts; the place of its incident. The
    verdict "hidden" is for a frame on time whose slow work a spare buffer hid.
  type: array
  prefixItems: [{ type: integer }, { type: integer }, { type: [integer, "null"] }, { type: [integer, "null"] }, { type: integer }, { type: integer }, { type: [integer, "null"] }]
  minItems: 7
  maxItems: 7

IncidentCharts:
  type: object
  required: [start_ns, timeline, threads, shares]
  properties:
    start_ns: { type: string }
    timeline: { type: [integer, "null"], description: A place in `timelines`; null if it was left out }
    threads: { type: array, items: { type: integer }, description: The ids of those on its path }
    shares: { type: array, items: { type: array, prefixItems: [{ type: integer }, { type: integer }], minItems: 2, maxItems: 2 }, description: "For each share, its thread and the one that held it up; -1 for none" }

Thread:
  type: object
  required: [id, name, tid, pid, process, main]
  properties:
    id: { type: integer, description: What the routes know it by }
    name: { type: string }
    tid: { type: integer }
    pid: { type: [integer, "null"] }
    process: { type: string }
    main: { type: boolean }

Timeline:
  description: "Times inside it count from its own start. Lists of integers are rows, end to end."
  type: object
  required: [start, end, foldedUpTo, tracks, clocks]
  properties:
    start: { type: integer }
    end: { type: integer }
    foldedUpTo: { type: integer, description: Neighbours of up to this length are folded into one }
    tracks: { type: array, items: { $ref: "#/Track" } }
    clocks: { type: array, items: { $ref: "#/Clock" } }
    gpuQueues: { type: array, items: { $ref: "#/GpuQueue" }, description: "The GPU's work for the first track's process" }
    counters: { type: array, items: { $ref: "#/CounterRow" }, description: "That process's own, then the GPU's" }

GpuQueue:
  type: object
  required: [name, slices]
  properties:
    name: { type: integer }
    slices: { type: array, items: { type: integer }, description: As those of a track }

CounterRow:
  type: object
  required: [name, gpu, levels]
  properties:
    name: { type: integer }
    gpu: { type: boolean }
    levels: { type: array, items: { type: number }, description: Start; length; lowest value; highest value }

Track:
  type: object
  required: [thread, slices, states]
  properties:
    thread: { type: integer }
    slices: { type: array, items: { type: integer }, description: "Start; length, or -1 if unfinished; depth; name, or minus the number folded" }
    states: { type: array, items: { type: integer }, description: "Start; length; state, or 0 if folded; flags; CPU, waker, kernel function or number folded" }

Clock:
  type: object
  required: [cpus, maxMhz, steps]
  properties:
    cpus: { type: array, items: { type: integer } }
    maxMhz: { type: [integer, "null"] }
    steps: { type: array, items: { type: integer }, description: Start; lowest MHz; highest MHz }

TimelineWindow:
  allOf: [{ $ref: "#/Tables" }]
  type: object
  required: [timeline]
  properties:
    timeline: { $ref: "#/Timeline" }

Threads:
  type: object
  required: [threads]
  properties:
    threads: { type: array, items: { $ref: "#/CountedThread" } }

CountedThread:
  allOf: [{ $ref: "#/Thread" }]
  type: object
  required: [slices, states]
  properties:
    slices: { type: integer }
    states: { type: integer }

Matches:
  type: object
  required: [total, matches]
  properties:
    total: { type: integer }
    matches: { type: array, items: { $ref: "#/Match" } }

Match:
  type: object
  required: [name, start, end, thread]
  properties:
    name: { type: string }
    start: { type: integer }
    end: { type: integer }
    thread: { $ref: "#/Thread" }
