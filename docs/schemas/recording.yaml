# A recording, live or finished, as its charts draw it. Times are seconds since its start.

Recording:
  type: object
  required: [subject, state, date_ms, duration, tags, failures, series, marks, attachments, finds_causes, log, log_lines]
  properties:
    subject: { $ref: "#/Subject" }
    state: { enum: [running, finished, interrupted] }
    date_ms: { type: integer }
    duration: { type: number }
    tags: { type: object, additionalProperties: { type: string } }
    failures: { type: array, items: { type: string } }
    series: { type: array, items: { $ref: "#/SeriesName" } }
    marks: { type: array, items: { $ref: "#/Mark" } }
    attachments: { type: array, items: { $ref: "#/Attachment" } }
    finds_causes: { type: boolean, description: It was made with --causes }
    log: { type: array, items: { $ref: "#/LogLine" }, description: "Of over 50,000 lines, the most severe. None in a report" }
    log_lines: { type: integer, description: How many were recorded }

LogLine:
  type: object
  required: [t, priority, tag, text]
  properties:
    t: { type: number }
    priority: { type: integer, description: From 2 for verbose to 7 for fatal }
    tag: { type: string }
    text: { type: string }

Subject:
  description: Text that is not known is empty.
  type: object
  required: [platform, phone_id, phone_name, model, os, connection, app_id, app_name, app_version, simulated,
    warnings]
  properties:
    platform: { type: string }
    phone_id: { type: string }
    phone_name: { type: string }
    model: { type: string }
    os: { type: string }
    connection: { type: string }
    app_id: { type: string }
    app_name: { type: string }
    app_version: { type: string }
    simulated: { type: boolean }
    warnings: { type: array, items: { type: string } }

SeriesName:
  type: object
  required: [key, metric, instance]
  properties:
    key: { type: string, description: "METRIC or METRIC[INSTANCE]" }
    metric: { type: string }
    instance: { type: [string, "null"] }

Mark:
  type: object
  required: [t, kind, text]
  properties:
    t: { type: number }
    kind: { type: string, description: "scene, marker, disconnected, reconnected, background, foreground, exit, exit-reason, restart, layer, unresponsive, crash, anr or memory-kill" }
    text: { type: string }

Attachment:
  type: object
  required: [id, t, kind, size, trace, description]
  properties:
    id: { type: integer }
    t: { type: number }
    kind: { enum: [screenshot, trace] }
    size: { type: integer }
    trace: { type: [string, "null"], description: The id under which a trace's routes answer for it }
    description: { oneOf: [{ $ref: "#/TraceDescription" }, { type: "null" }] }

TraceDescription:
  type: object
  required: [trigger, complete, incidents]
  properties:
    trigger: { type: [string, "null"] }
    complete: { type: boolean }
    incidents: { type: array, items: { $ref: "#/DescribedIncident" } }

DescribedIncident:
  description: Its span is on that trace's own clock.
  allOf: [{ $ref: "result.yaml#/Incident" }]
  type: object
  required: [t, triggered]
  properties:
    t: { type: [number, "null"], description: Its start in the recording; null if the clocks could not be bridged }
    triggered: { type: boolean, description: The trace was saved for this one }

Incidents:
  type: object
  required: [incidents]
  properties:
    incidents: { type: array, items: { $ref: "result.yaml#/Incident" }, description: On the recording's clock }

SeriesRange:
  description: >-
    A bucket is a run of ticks. With no more ticks than buckets each has its own, and min, max and mean are equal.
  type: object
  required: [from, to, ticks_per_bucket, t, series]
  properties:
    from: { type: number }
    to: { type: number }
    ticks_per_bucket: { type: integer }
    t: { type: array, items: { type: number }, description: Each bucket's first tick }
    series: { type: array, items: { $ref: "#/Series" } }

Series:
  allOf: [{ $ref: "#/SeriesName" }]
  type: object
  required: [min, max, mean, gaps]
  properties:
    min: { type: array, items: { type: [number, "null"] }, description: For each bucket; null if none of its ticks has a value }
    max: { type: array, items: { type: [number, "null"] } }
    mean: { type: array, items: { type: [number, "null"] } }
    gaps: { type: array, items: { $ref: "#/Gap" } }

Gap:
  description: A tick stands for the second before it. Gaps of one reason less than a bucket apart are joined.
  type: object
  required: [from, to, ticks, reason]
  properties:
    from: { type: number }
    to: { type: number }
    ticks: { type: integer }
    reason: { type: string }

Frames:
  description: >-
    Columns with a row for each bucket of time that has frames or, if `exact`, for each frame. The first frame after a
    pause has no frame time, and is left out.
  type: object
  required: [from, to, exact, t, max_ms, min_ms, mean_ms, count, class, janks]
  properties:
    from: { type: number }
    to: { type: number }
    exact: { type: boolean }
    t: { type: array, items: { type: number }, description: When the row's longest frame was shown }
    max_ms: { type: array, items: { type: number } }
    min_ms: { type: array, items: { type: number } }
    mean_ms: { type: array, items: { type: number } }
    count: { type: array, items: { type: integer } }
    class: { type: array, items: { type: integer }, description: "The worst in the row: 0 smooth, 1 small jank, 2 jank, 3 big jank" }
    janks: { type: array, items: { type: integer }, description: How many are of class 2 or 3 }

Statistics:
  type: object
  required: [from, to, frames, series]
  properties:
    from: { type: number }
    to: { type: number }
    frames: { $ref: "#/RangeNumbers" }
    series: { type: array, items: { $ref: "#/RangeSeries" } }

RangeNumbers:
  allOf: [{ $ref: "result.yaml#/FrameNumbers" }]
  type: object
  unevaluatedProperties: { type: [number, "null"] }

RangeSeries:
  allOf: [{ $ref: "result.yaml#/SeriesSummary" }]
  type: object
  required: [p50]
  properties:
    p50: { type: [number, "null"], description: The median }

Receipts:
  type: object
  required: [t, samples]
  properties:
    t: { type: number }
    samples: { type: object, additionalProperties: { $ref: "#/ReceivedSample" }, description: By series key }

ReceivedSample:
  type: object
  required: [value, receipt, missing]
  properties:
    value: { type: [number, "null"] }
    receipt: { oneOf: [{ $ref: "#/Receipt" }, { type: "null" }], description: Only gauges have one }
    missing: { $ref: "common.yaml#/Missing" }

Receipt:
  type: object
  required: [policy, formula, source_id, age_ms, novel]
  properties:
    policy: { type: string }
    formula: { type: string }
    source_id: { type: string }
    age_ms: { type: [number, "null"] }
    novel: { type: boolean }

Metrics:
  type: object
  required: [metrics]
  properties:
    schema: { const: 1 }
    metrics: { type: array, items: { $ref: "#/Metric" } }

Metric:
  description: metrics.md explains the fields.
  type: object
  required: [id, title, title_zh, unit, scope, group, source, formula, policy, tells, tells_zh, cannot_tell,
    cannot_tell_zh, better, summary, instances, recipe, direction, live, headline, by_default]
  properties:
    id: { type: string }
    title: { type: string }
    title_zh: { type: string }
    unit: { type: string }
    scope: { type: string }
    group: { type: string }
    source: { type: string }
    formula: { type: string }
    policy: { type: string }
    tells: { type: string }
    tells_zh: { type: string }
    cannot_tell: { type: string }
    cannot_tell_zh: { type: string }
    better: { type: string }
    summary: { type: string }
    instances: { type: string }
    recipe: { type: string }
    direction: { type: string }
    live: { type: boolean }
    headline: { type: boolean }
    by_default: { type: boolean }

LiveList:
  type: object
  required: [live]
  properties:
    live: { type: array, items: { $ref: "#/Live" } }

Live:
  type: object
  required: [id, name, date_ms, target_fps, subject, metrics, t, screenshots, flight, causes]
  properties:
    id: { type: string }
    name: { type: string }
    subject: { $ref: "#/Subject" }
    metrics: { type: array, items: { type: string } }
    date_ms: { type: integer, description: Unix time at which it began }
    target_fps: { type: [number, "null"] }
    t: { type: number, description: How long it has run }
    screenshots: { type: [number, "null"], description: Seconds between them }
    flight: { type: boolean }
    causes: { oneOf: [{ $ref: "commands.yaml#/CauseRanking" }, { type: "null" }], description: Null unless it finds causes }

Start:
  type: object
  required: [app]
  properties:
    phone: { type: string, description: May be left out if there is only one }
    app: { type: string }
    name: { type: string }
    metrics: { type: array, items: { type: string }, description: Ids or globs; the platform's defaults if left out }
    duration: { type: number, description: Seconds; until stopped if left out }
    launch: { type: boolean }
    log: { type: boolean, description: "Android: also record the app's log" }
    screenshots: { type: number, description: Seconds between screenshots. They are saved in the recording. None if left out. }
    flight: { type: boolean, description: "Android: keep a Perfetto trace of each frame of 100 ms or more, the worst ten" }
    causes: { type: boolean, description: Find the cause of every late frame and stall }
    tags: { type: object, additionalProperties: { type: string }, description: "Stored in the recording. `target_fps` sets its target." }
    labels: { type: array, items: { type: string }, description: "Tags without a value, which only the library keeps" }
