# The result of an analysis: `frameowl analyze --json`, and what the pages show.

Result:
  type: object
  required: [schema, source, window, health, apps, findings]
  properties:
    schema: { const: 1 }
    source: { $ref: "#/Source" }
    window: { $ref: "common.yaml#/Span", description: What was analyzed }
    health: { $ref: "#/Health" }
    apps: { type: array, items: { $ref: "#/App" }, description: The app under test comes first }
    findings: { type: array, items: { $ref: "#/Finding" } }
    gpu_counters: { type: array, items: { $ref: "#/Counter" }, description: "Of the whole phone, beside the first app's frames" }
    recording: { $ref: "#/RecordingResult" }

Source:
  allOf: [{ $ref: "common.yaml#/Span" }]
  type: object
  required: [file, format, simulated, device, android_sdk]
  properties:
    file: { type: string }
    format: { type: string }
    simulated: { type: boolean }
    device: { type: [string, "null"], description: Android's build fingerprint }
    android_sdk: { type: [integer, "null"] }
    conditions: { type: object, additionalProperties: { type: string }, description: What the file says of the phone's state and the build }

Health:
  type: object
  required: [complete, problems, unchecked_causes, coverage, possible_freezes]
  properties:
    complete: { type: boolean }
    problems: { type: array, items: { $ref: "#/Problem" }, description: Those that make the result partial come first }
    unchecked_causes: { type: array, items: { type: string }, description: Those that the file lacks the sources to show }
    coverage: { type: object, additionalProperties: { $ref: "#/Coverage" }, description: "Of the window, for each source that was recorded" }
    possible_freezes: { type: array, items: { $ref: "common.yaml#/Span" }, description: "The app was in front and drew nothing, with no evidence that nothing was due" }

Coverage:
  type: object
  required: [seen_ms, share, unseen, doubtful]
  properties:
    seen_ms: { type: number }
    share: { type: number, description: "Of the time that was due, from 0 to 1" }
    unseen: { type: array, items: { $ref: "#/UnseenSpan" } }
    doubtful: { type: array, items: { $ref: "#/UnseenSpan" }, description: "These count as seen, though something is missing from them" }

UnseenSpan:
  allOf: [{ $ref: "common.yaml#/Span" }]
  type: object
  required: [reason]
  properties:
    reason: { type: string }

Problem:
  type: object
  required: [kind, message, makes_partial]
  properties:
    kind: { type: string }
    message: { type: string }
    makes_partial: { type: boolean }

FrameNumbers:
  description: numbers.md defines each.
  type: object
  required: [frames, late, dropped, stuffed, unjudged, stalls, fps, fps_low_1pct, small_jank, jank, big_jank,
    stutter_percent, frame_time_p50_ms, frame_time_p90_ms, frame_time_p95_ms, frame_time_p99_ms, frame_time_max_ms,
    pacing_jitter_ms, refresh_hz, typical_frame_ms, missing]
  properties:
    frames: { type: [number, "null"] }
    late: { type: [number, "null"] }
    dropped: { type: [number, "null"] }
    stuffed: { type: [number, "null"] }
    unjudged: { type: [number, "null"] }
    stalls: { type: [number, "null"] }
    fps: { type: [number, "null"] }
    fps_low_1pct: { type: [number, "null"] }
    small_jank: { type: [number, "null"] }
    jank: { type: [number, "null"] }
    big_jank: { type: [number, "null"] }
    stutter_percent: { type: [number, "null"] }
    frame_time_p50_ms: { type: [number, "null"] }
    frame_time_p90_ms: { type: [number, "null"] }
    frame_time_p95_ms: { type: [number, "null"] }
    frame_time_p99_ms: { type: [number, "null"] }
    frame_time_max_ms: { type: [number, "null"] }
    pacing_jitter_ms: { type: [number, "null"] }
    refresh_hz: { type: [number, "null"] }
    typical_frame_ms: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

App:
  description: Its other numbers are those that only some kinds of file have.
  allOf: [{ $ref: "#/FrameNumbers" }]
  type: object
  required: [name, pid, system, debuggable, frame_time_basis, engine, engine_title, pace, bound, notes, startups,
    sections, time_use, culprits, incidents]
  properties:
    name: { type: [string, "null"] }
    pid: { type: [integer, "null"] }
    system: { type: boolean, description: Part of Android itself }
    debuggable: { type: [boolean, "null"] }
    frame_time_basis: { enum: [present, frame-end, null] }
    engine: { enum: [views, compose, flutter, unity, unreal, react-native, other, null], description: What draws it }
    engine_title: { type: [string, "null"] }
    pace: { oneOf: [{ $ref: "#/Pace" }, { type: "null" }] }
    bound: { oneOf: [{ $ref: "#/Bound" }, { type: "null" }], description: Null unless it drew enough frames in a row }
    notes: { type: array, items: { type: string } }
    startups: { type: array, items: { $ref: "#/Startup" } }
    sections: { type: array, items: { $ref: "#/Section" }, description: The costliest first }
    time_use: { oneOf: [{ $ref: "#/TimeUse" }, { type: "null" }], description: Null for a file without threads }
    counters: { type: array, items: { $ref: "#/Counter" }, description: Those that the app itself wrote }
    gpu_stages: { type: array, items: { $ref: "#/GpuStage" }, description: The costliest first }
    iterations: { type: array, items: { $ref: "common.yaml#/Numbers" }, description: Of a benchmark }
    culprits: { type: array, items: { $ref: "#/Culprit" }, description: Most time lost first }
    incidents: { type: array, items: { $ref: "#/Incident" }, description: In order of time }
  unevaluatedProperties: { type: [number, "null"] }

Pace:
  description: What most frames were judged against.
  type: object
  required: [fps, basis, kept_fps, text]
  properties:
    fps: { type: [number, "null"], description: Null where no frame was judged }
    basis: { enum: [target, display, kept, video, least, none], description: "`least` is 30 FPS, for an app that kept less" }
    kept_fps: { type: [number, "null"], description: "The rate that the app usually kept, without its janks" }
    text: { type: string }

Bound:
  description: What limits the frame rate, in the usual frame.
  type: object
  required: [kind, thread, work_ms, headroom_fps, fps, possible_fps, capped_by, candidate, gpu_ms, low_clock_percent, stages,
    path, text, work_text, headroom_text, missing]
  properties:
    kind: { enum: [capped, cpu, gpu, unknown] }
    thread: { type: [string, "null"], description: "The busiest stage; `main` for the UI thread. Null for the kind gpu" }
    work_ms: { type: [number, "null"], description: "In one frame, of that thread or of the GPU" }
    headroom_fps: { type: [number, "null"], description: possible_fps minus fps }
    fps: { type: number }
    possible_fps: { type: [number, "null"], description: What the slowest of the measured stages allows at these clocks }
    capped_by: { enum: [timer, vsync, display, unknown, null] }
    candidate: { type: boolean, description: "Told from each second's load, and not from a trace" }
    gpu_ms: { type: [number, "null"] }
    low_clock_percent: { type: [number, "null"], description: "Of the busiest stage's work, at half of its core's top frequency or less" }
    stages: { type: array, items: { $ref: "#/BoundStage" }, description: The busiest first }
    path: { type: array, items: { $ref: "#/FramePart" }, description: "Where one frame's time goes, unless it is capped" }
    text: { type: string }
    work_text: { type: [string, "null"] }
    headroom_text: { type: [string, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

BoundStage:
  type: object
  required: [role, thread, work_ms]
  properties:
    role: { enum: [logic, render, submit, worker] }
    thread: { type: [string, "null"] }
    work_ms: { type: number }

FramePart:
  type: object
  required: [cause, title, culprit, ms, usual_fix]
  properties:
    cause: { type: string }
    title: { type: string }
    culprit: { type: string }
    ms: { type: number }
    usual_fix: { type: string }

Counter:
  description: A value counts for as long as it held.
  type: object
  required: [name, samples, mean, min, max, last, in_late_frames, in_other_frames, missing]
  properties:
    name: { type: string }
    samples: { type: integer }
    mean: { type: [number, "null"] }
    min: { type: [number, "null"] }
    max: { type: [number, "null"] }
    last: { type: [number, "null"] }
    in_late_frames: { type: [number, "null"], description: The mean during late and dropped frames }
    in_other_frames: { type: [number, "null"], description: The mean during frames that were on time }
    missing: { $ref: "common.yaml#/Missing" }

GpuStage:
  type: object
  required: [name, count, total_ms, max_ms, in_late_frames_ms]
  properties:
    name: { type: string }
    count: { type: integer }
    total_ms: { type: number }
    max_ms: { type: number }
    in_late_frames_ms: { type: number }

Startup:
  type: object
  required: [kind, start_ns, first_frame_ms, fully_drawn_ms, phases, missing]
  properties:
    kind: { enum: [cold, warm, hot, unknown] }
    start_ns: { type: integer }
    first_frame_ms: { type: [number, "null"] }
    fully_drawn_ms: { type: [number, "null"] }
    phases: { type: array, items: { $ref: "#/StartupPhase" }, description: They add up to first_frame_ms }
    missing: { $ref: "common.yaml#/Missing" }

StartupPhase:
  type: object
  required: [name, title, ms, start_ns, end_ns, path, sections]
  properties:
    name: { type: string }
    title: { type: string }
    ms: { type: number }
    start_ns: { type: integer }
    end_ns: { type: integer }
    path: { type: array, items: { $ref: "#/PathStep" }, description: "Its critical path, the largest part first" }
    sections: { type: array, items: { $ref: "#/Section" }, description: "The app's own, each cut to the phase" }

PathStep:
  type: object
  required: [cause, title, culprit, ms]
  properties:
    cause: { type: string }
    title: { type: string }
    culprit: { type: string }
    ms: { type: number }

Section:
  description: The finished slices of one name, on all of the app's threads. time.md defines each number.
  type: object
  required: [name, thread, threads, own, count, total_ms, self_ms, main_thread_ms, p50_ms, p95_ms, max_ms, longest,
    running_ms, runnable_ms, sleeping_ms, blocked_ms, missing]
  properties:
    name: { type: string, description: With numbers folded }
    thread: { type: string, description: "Those that spent most in it; `main` for the UI thread" }
    threads: { type: integer }
    own: { type: boolean, description: "The app wrote it, and not the framework" }
    count: { type: integer }
    total_ms: { type: number }
    self_ms: { type: number }
    main_thread_ms: { type: number }
    p50_ms: { type: number }
    p95_ms: { type: number }
    max_ms: { type: number }
    longest: { $ref: "common.yaml#/Span" }
    running_ms: { type: [number, "null"] }
    runnable_ms: { type: [number, "null"] }
    sleeping_ms: { type: [number, "null"] }
    blocked_ms: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

TimeUse:
  description: Each list has the costliest first. numbers.md defines each number.
  type: object
  required: [threads, binder, locks, cpu_ms, main_thread_cpu_ms, main_thread_sections_ms, active_threads, short_lived_threads,
    wakeups, binder_calls, binder_ms, lock_waits, lock_wait_ms, gc_runs, gc_ms, main_thread_io_ms,
    unreleased_bytes, missing]
  properties:
    threads: { type: array, items: { $ref: "#/ThreadUse" } }
    binder: { type: array, items: { $ref: "#/BinderCalls" } }
    locks: { type: array, items: { $ref: "#/LockWaits" } }
    cpu_ms: { type: [number, "null"] }
    main_thread_cpu_ms: { type: [number, "null"] }
    main_thread_sections_ms: { type: [number, "null"] }
    active_threads: { type: [number, "null"] }
    short_lived_threads: { type: [number, "null"] }
    wakeups: { type: [number, "null"] }
    binder_calls: { type: [number, "null"] }
    binder_ms: { type: [number, "null"] }
    lock_waits: { type: [number, "null"] }
    lock_wait_ms: { type: [number, "null"] }
    gc_runs: { type: [number, "null"] }
    gc_ms: { type: [number, "null"] }
    main_thread_io_ms: { type: [number, "null"] }
    unreleased_bytes: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

ThreadUse:
  description: The threads of one name
  type: object
  required: [name, threads, cpu_ms, runnable_ms, wakeups]
  properties:
    name: { type: string, description: "With numbers folded; `main` for the UI thread" }
    threads: { type: integer }
    cpu_ms: { type: number }
    runnable_ms: { type: number }
    wakeups: { type: integer }

Waits:
  type: object
  required: [count, total_ms, main_thread_ms, max_ms, longest]
  properties:
    count: { type: integer }
    total_ms: { type: number }
    main_thread_ms: { type: number }
    max_ms: { type: number }
    longest: { $ref: "common.yaml#/Span" }

BinderCalls:
  allOf: [{ $ref: "#/Waits" }]
  type: object
  required: [server, method]
  properties:
    server: { type: [string, "null"] }
    method: { type: [string, "null"], description: With its interface }

LockWaits:
  allOf: [{ $ref: "#/Waits" }]
  type: object
  required: [owner_thread, held_in]
  properties:
    owner_thread: { type: [string, "null"] }
    held_in: { type: [string, "null"], description: "The owner's method, file and line" }

Blame:
  description: "It holds no pid, tid, address or counter, so it is the same in two runs."
  type: object
  required: [cause, phase, form, place, party, waiter, culprit]
  properties:
    cause: { type: string }
    phase: { type: [string, "null"], description: Only of the cause ui-work }
    form: { type: string, description: How the rest hangs together }
    place: { oneOf: [{ $ref: "#/Place" }, { type: "null" }] }
    party: { type: [string, "null"], description: "The process that was called or had the CPU, the thread that was waited for, or the code that held a lock" }
    waiter: { oneOf: [{ $ref: "#/Place" }, { type: "null" }], description: "What waited for `place`, if that is not on a thread of the frame" }
    culprit: { type: string, description: All of this in words }

Place:
  description: Where in an app time went
  type: object
  required: [role, thread, path, various]
  properties:
    role: { type: string }
    thread: { type: [string, "null"], description: With numbers folded }
    path: { type: array, items: { type: string }, description: "Slices, then sampled functions; outermost first" }
    various: { type: boolean, description: The time is spread over many slices below the path }

Culprit:
  allOf: [{ $ref: "#/Blame" }]
  type: object
  required: [title, lost_ms, frames, stalls, usual_fix, incidents]
  properties:
    lost_ms: { type: number }
    frames: { type: integer }
    stalls: { type: integer }
    title: { type: string, description: "Its cause's, or its engine's own" }
    usual_fix: { type: string }
    incidents: { type: array, items: { type: integer }, description: Places in the app's incidents; the one where it lost most comes first }

Incident:
  type: object
  required: [kind, start_ns, end_ns, deadline_ns, lost_ms, frames, cause, culprit, breakdown, threads, calls]
  properties:
    kind: { enum: [frame, stall] }
    start_ns: { type: integer }
    end_ns: { type: integer }
    deadline_ns: { type: [integer, "null"], description: When its first frame should have been finished; a stall has none }
    lost_ms: { type: number }
    frames: { type: integer, description: The late or dropped ones that belong to it }
    cause: { type: string, description: That of its first share }
    culprit: { type: string }
    breakdown: { type: array, items: { $ref: "#/Share" }, description: Never empty; it adds up to lost_ms }
    threads: { type: array, items: { $ref: "#/PathThread" }, description: Those on its critical path }
    calls: { type: array, items: { $ref: "#/Call" }, description: "Its call tree: each call comes before those inside it" }

PathThread:
  type: object
  required: [tid, name]
  properties:
    tid: { type: integer }
    name: { type: [string, "null"] }

Call:
  description: Calls of one name under one parent are one.
  type: object
  required: [depth, name, total_ms, self_ms, count, sampled, tid]
  properties:
    depth: { type: integer, description: "0 for a thread" }
    name: { type: string }
    total_ms: { type: number }
    self_ms: { type: number }
    count: { type: integer }
    sampled: { type: boolean, description: Its times are estimated from stack samples }
    tid: { type: [integer, "null"] }

Share:
  description: Time lost to one culprit. The span is its longest single stretch.
  allOf: [{ $ref: "#/Blame" }, { $ref: "common.yaml#/Span" }]
  type: object
  required: [ms, where, detail, tid, thread, counterpart, stack]
  properties:
    ms: { type: number }
    where: { type: string, description: "The culprit, then the detail in brackets" }
    detail: { type: string, description: What differs from one incident to the next; may be empty }
    tid: { type: [integer, "null"] }
    thread: { type: [string, "null"] }
    counterpart: { oneOf: [{ $ref: "#/PathThread" }, { type: "null" }], description: "The thread that it waited for, or that had its CPU" }
    stack: { type: array, items: { type: string }, description: Outermost first }

Finding:
  description: The span is its worst instance.
  allOf: [{ $ref: "common.yaml#/Span" }]
  type: object
  required: [id, title, subject, stands_out, observation, candidates, next_check, cannot_conclude, remedy, owner, pid, process, values, stacks]
  properties:
    id: { type: string }
    title: { type: string }
    subject: { type: [string, "null"], description: "What it is about, such as a section; the same in two runs" }
    stands_out: { type: boolean, description: It leads its app's summary }
    observation: { type: string }
    candidates: { type: array, items: { type: string } }
    next_check: { type: string }
    cannot_conclude: { type: string }
    remedy: { type: string }
    owner: { enum: [app, platform] }
    pid: { type: [integer, "null"], description: Null for the whole phone }
    process: { type: [string, "null"] }
    values: { type: object, additionalProperties: { type: [number, "null"] } }
    stacks: { type: array, items: { $ref: "#/Stack" }, description: Heaviest first }

Stack:
  description: It has one of the two weights.
  type: object
  required: [functions]
  properties:
    functions: { type: array, items: { type: string }, description: Outermost first }
    samples: { type: number }
    bytes: { type: number }

RecordingResult:
  type: object
  required: [state, started_unix_ms, device, app, tags, series, scenes, aging, marks, janks, traces, attachments]
  properties:
    state: { enum: [running, finished, interrupted] }
    started_unix_ms: { type: integer }
    device: { $ref: "#/RecordedDevice" }
    app: { $ref: "#/RecordedApp" }
    tags: { type: object, additionalProperties: { type: string } }
    series: { type: array, items: { $ref: "#/SeriesSummary" } }
    scenes: { type: array, items: { $ref: "#/Scene" } }
    aging: { $ref: "#/Aging" }
    marks: { type: array, items: { $ref: "#/ResultMark" } }
    janks: { type: array, items: { $ref: "#/Jank" }, description: "The longest 100, in order of time" }
    traces: { type: array, items: { $ref: "#/AttachedTrace" } }
    attachments: { type: array, items: { $ref: "#/ResultAttachment" } }

RecordedDevice:
  type: object
  required: [platform, id, name, model, os, connection]
  properties:
    platform: { type: [string, "null"] }
    id: { type: [string, "null"] }
    name: { type: [string, "null"] }
    model: { type: [string, "null"] }
    os: { type: [string, "null"] }
    connection: { type: [string, "null"] }

RecordedApp:
  type: object
  required: [id, name, version]
  properties:
    id: { type: [string, "null"] }
    name: { type: [string, "null"] }
    version: { type: [string, "null"] }

SeriesSummary:
  type: object
  required: [key, metric, instance, unit, scope, ticks, measured, between_readings, coverage, gaps, value, mean, min,
    median, p95, max, first, last, missing]
  properties:
    key: { type: string, description: "METRIC or METRIC[INSTANCE]" }
    metric: { type: string }
    instance: { type: [string, "null"] }
    unit: { type: [string, "null"] }
    scope: { type: [string, "null"] }
    ticks: { type: integer, description: Those at which a value was due }
    measured: { type: integer }
    between_readings: { type: integer }
    coverage: { type: number, description: From 0 to 1 }
    gaps: { type: object, additionalProperties: { type: integer }, description: "Ticks without a value, by reason" }
    value: { type: [number, "null"], description: The metric's own summary }
    mean: { type: [number, "null"] }
    min: { type: [number, "null"] }
    median: { type: [number, "null"] }
    p95: { type: [number, "null"] }
    max: { type: [number, "null"] }
    first: { type: [number, "null"] }
    last: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

Scene:
  allOf: [{ $ref: "#/FrameNumbers" }]
  type: object
  required: [name, start_ns, end_ns, pace, bound, series]
  properties:
    pace: { oneOf: [{ $ref: "#/Pace" }, { type: "null" }] }
    bound: { oneOf: [{ $ref: "#/Bound" }, { type: "null" }] }
    name: { type: string }
    start_ns: { type: integer }
    end_ns: { type: integer }
    series: { type: array, items: { $ref: "#/SeriesSummary" } }
  unevaluatedProperties: { type: [number, "null"] }

Aging:
  type: object
  required: [first, last, changes, throttling_evidence, memory_metric, throttling_began_s,
    battery_drain_percent_per_hour, energy_mwh, memory_growth_mib_per_minute, missing]
  properties:
    first: { $ref: "common.yaml#/Span", description: The first minutes; its times are null if the run is too short }
    last: { $ref: "common.yaml#/Span" }
    changes: { type: array, items: { $ref: "#/AgingChange" } }
    throttling_evidence: { type: [string, "null"] }
    memory_metric: { type: [string, "null"] }
    throttling_began_s: { type: [number, "null"] }
    battery_drain_percent_per_hour: { type: [number, "null"] }
    energy_mwh: { type: [number, "null"] }
    memory_growth_mib_per_minute: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

AgingChange:
  type: object
  required: [name, first, last, missing]
  properties:
    name: { type: string, description: "That of a number, or a metric's id" }
    first: { type: [number, "null"] }
    last: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

ResultMark:
  type: object
  required: [time_ns, kind, text]
  properties:
    time_ns: { type: integer }
    kind: { type: string }
    text: { type: [string, "null"] }

Jank:
  type: object
  required: [time_ns, frame_time_ms, big, screenshot, trace]
  properties:
    time_ns: { type: integer, description: When it was shown }
    frame_time_ms: { type: number }
    big: { type: boolean }
    screenshot: { type: [integer, "null"], description: The id of the nearest attachment }
    trace: { type: [integer, "null"] }

AttachedTrace:
  description: A trace of the flight recorder, or an excerpt of `record --causes`, and what was found in it
  type: object
  required: [attachment, time_ns, trigger, complete, incidents]
  properties:
    attachment: { type: integer }
    time_ns: { type: integer }
    trigger: { type: [string, "null"] }
    complete: { type: boolean }
    incidents: { type: array, items: { $ref: "#/AttachedIncident" } }

AttachedIncident:
  description: Its span is on that trace's own clock. The app's incidents have the rest.
  allOf: [{ $ref: "common.yaml#/Span" }]
  type: object
  required: [lost_ms, cause, culprit, time_ns, triggered]
  properties:
    lost_ms: { type: number }
    cause: { type: string }
    culprit: { type: string }
    time_ns: { type: [integer, "null"], description: Its start in the recording; null if the clocks could not be bridged }
    triggered: { type: boolean, description: The trace was saved for this one }

ResultAttachment:
  type: object
  required: [id, time_ns, kind, bytes]
  properties:
    id: { type: integer }
    time_ns: { type: integer }
    kind: { enum: [screenshot, trace] }
    bytes: { type: integer }
