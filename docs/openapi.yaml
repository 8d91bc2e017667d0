openapi: 3.1.0
info:
  title: Frameowl
  version: "1"
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    What `frameowl serve` answers, on loopback. Fields may be added, never renamed.

    Every request needs the token of the printed URL: as `Authorization: Bearer TOKEN`, as `?token=TOKEN`, or
    as the cookie that opening that URL sets. Without it the answer is 401; with a foreign Host or Origin, 403.
    Any failure is an Error: 400 for a bad request, 404, 409 for something busy, 413 for something too large,
    422 for a file that cannot be read, 502 for a phone that failed.

    Times in a recording are seconds since its start. Times in a trace are microseconds since its start.
security: [{ bearer: [] }]
paths:
  /:
    get:
      summary: The workbench, as one page. `frameowl serve FILE` opens it at `#/library/ID`.
      responses: { "200": { description: HTML } }
  /api/openapi.yaml:
    get:
      summary: This file
      responses: { "200": { description: YAML } }
  /api/status:
    get:
      summary: About this server
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } } } }
  /api/events:
    get:
      summary: A WebSocket on which the server sends each Event as JSON text
      description: A client that falls 4 MiB behind is dropped. It connects again and asks for what it missed.
      responses: { "101": { description: Events, content: { application/json: { schema: { $ref: "#/components/schemas/Event" } } } } }

  /api/phones:
    get:
      summary: The attached phones
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Phones" } } } } }
  /api/phones/{phone}/apps:
    get:
      summary: A phone's apps, as `frameowl apps --json`
      parameters:
        - $ref: "#/components/parameters/phone"
        - { name: system, in: query, schema: { type: boolean, default: false } }
      responses: { "200": { description: "{schema, device: Phone, apps: [{id, name, version, system, pid, foreground}]}" } }
  /api/doctor:
    get:
      summary: What is wrong and the fix, as `frameowl doctor --json`. Takes seconds.
      parameters:
        - { name: phone, in: query, schema: { type: string }, description: Leave it out to learn why no phone is found }
      responses: { "200": { description: "{ok, device: Phone or null, checks: [{name, status: ok|missing|broken, detail, problem}]}" } }
  /api/metrics:
    get:
      summary: The registry
      parameters:
        - { name: platform, in: query, schema: { enum: [ios, android] } }
      responses: { "200": { description: "{metrics: [Metric]}" } }

  /api/live:
    get:
      summary: The recordings that this server is making
      responses: { "200": { description: "{live: [Live]}" } }
    post:
      summary: Start a recording. It is in the library at once, under the same id, and all of a recording's routes answer.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Start" } } } }
      responses: { "201": { description: Started, content: { application/json: { schema: { $ref: "#/components/schemas/Live" } } } } }
  /api/live/{id}/marks:
    post:
      summary: Start a scene, or set a marker, now
      parameters: [{ $ref: "#/components/parameters/id" }]
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [text], properties: { text: { type: string, maxLength: 200 }, kind: { enum: [scene, marker], default: scene } } } } }
      responses: { "201": { description: Set, content: { application/json: { schema: { $ref: "#/components/schemas/Mark" } } } } }
  /api/live/{id}/stop:
    post:
      summary: Stop a recording. Answers when its file is finished.
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { $ref: "#/components/responses/Item" } }

  /api/library:
    get:
      summary: Recordings and traces, newest first
      parameters:
        - { name: q, in: query, schema: { type: string }, description: "Each word must be in the name, app, build, device, tags or notes, in any letter case" }
        - { name: kind, in: query, schema: { enum: [recording, trace] } }
      responses: { "200": { description: "{items: [Item]}" } }
    post:
      summary: Add any file that `frameowl analyze` reads
      parameters:
        - { name: name, in: query, schema: { type: string } }
      requestBody: { required: true, content: { application/octet-stream: {} }, description: The file's bytes }
      responses: { "201": { $ref: "#/components/responses/Item" } }
  /api/library/{id}:
    parameters: [{ $ref: "#/components/parameters/id" }]
    get:
      summary: One item
      responses: { "200": { $ref: "#/components/responses/Item" } }
    patch:
      summary: Change any of its name, tags and notes
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, properties: { name: { type: string, maxLength: 200 }, tags: { type: array, maxItems: 50, items: { type: string, maxLength: 200 } }, notes: { type: string, maxLength: 20000 } } } } }
      responses: { "200": { $ref: "#/components/responses/Item" } }
    delete:
      summary: Move it to the trash, which keeps it for seven days
      responses: { "200": { $ref: "#/components/responses/Item" } }
  /api/library/{id}/restore:
    post:
      summary: Undo a delete
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { $ref: "#/components/responses/Item" } }
  /api/library/{id}/file:
    get:
      summary: Download the file itself, as for opening a trace in Perfetto
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: Its bytes } }
  /api/library/{id}/export:
    get:
      summary: Download it in another form
      description: Any item has html (the report), json (`analyze --json`) and frames (`analyze --frames`). A recording also has the others.
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: format, in: query, required: true, schema: { enum: [html, json, frames, csv, jsonl, xlsx, perfetto] } }
      responses: { "200": { description: Its bytes } }

  /api/library/{id}/recording:
    get:
      summary: What a recording holds
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Recording" } } } } }
  /api/library/{id}/series:
    get:
      summary: Its values over a range, with every extreme and every gap
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/buckets"
        - { name: metrics, in: query, schema: { type: string }, description: "Metric ids, between commas; all if left out" }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/SeriesRange" } } } } }
  /api/library/{id}/frames:
    get:
      summary: Its frame times over a range, with every spike
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/buckets"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Frames" } } } } }
  /api/library/{id}/statistics:
    get:
      summary: The statistics of a range
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Statistics" } } } } }
  /api/library/{id}/summary:
    get:
      summary: The whole run judged
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "#/components/schemas/Summary" } } } } }
  /api/library/{id}/receipts:
    get:
      summary: The samples of the tick nearest to a time, with their receipts
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: t, in: query, required: true, schema: { type: number } }
      responses: { "200": { description: "{t, samples: {KEY: {value: Measured, receipt: Receipt or null}}}. Only gauges have receipts." } }
  /api/library/{id}/attachments/{attachment}:
    get:
      summary: A screenshot, or a trace of the flight recorder
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: attachment, in: path, required: true, schema: { type: integer } }
      responses: { "200": { description: Its bytes } }

  /api/library/{id}/analysis:
    get:
      summary: Frames, causes and findings of a trace, a dump or an Instruments export
      description: This and the next three also take an Attachment's `trace` as their id.
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: app, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - { name: timelines, in: query, schema: { type: boolean, default: true }, description: "Whether incidents come with their timelines, as in a report" }
      responses: { "200": { description: "The report's data: WireData of web/src/data/wire.ts. Each thread has its `id`, and each incident the ids of its `threads`." } }
  /api/library/{id}/threads:
    get:
      summary: Its threads that did anything, by process, main thread first
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: "{threads: [{id, name, tid, pid, process, main, slices, states}]}; the last two are counts" } }
  /api/library/{id}/timeline:
    get:
      summary: What some threads did in a window. All that is shorter than a pixel is folded.
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - { name: pixels, in: query, schema: { type: integer, default: 1000, minimum: 1, maximum: 8000 } }
        - { name: pid, in: query, schema: { type: integer }, description: "Adds that process's main thread, RenderThread and busiest others, 12 at most" }
        - { name: threads, in: query, schema: { type: string }, description: "Thread ids, between commas; 64 at most" }
      responses: { "200": { description: "{timeline: WireTimeline, threads, texts}; the timeline's indices are into these two" } }
  /api/library/{id}/search:
    get:
      summary: Slices whose name contains a text, in any letter case
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: q, in: query, required: true, schema: { type: string } }
        - { name: pid, in: query, schema: { type: integer } }
        - $ref: "#/components/parameters/from"
        - { name: order, in: query, schema: { enum: [time, longest], default: time } }
        - { name: limit, in: query, schema: { type: integer, default: 200, maximum: 2000 } }
      responses: { "200": { description: "{total, matches: [{name, start, end, thread: {id, name, tid, pid, process, main}}]}" } }

  /api/lab:
    get:
      summary: The lab's ledger, as `qualify status --json` gives it
      responses: { "200": { description: The ledger, content: { application/json: { schema: { $ref: "#/components/schemas/Ledger" } } } } }

  /api/configs/presets:
    get:
      summary: The names of the Perfetto presets
      responses: { "200": { description: "{presets: [string]}" } }
  /api/configs/presets/{name}:
    get:
      summary: A preset for one app
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
        - { name: app, in: query, required: true, schema: { type: string } }
        - { name: android, in: query, schema: { type: integer, default: 12 } }
      responses: { "200": { description: "{text}" } }
  /api/configs/lint:
    post:
      summary: Check a config, and with `fix` repair it
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Config" } } } }
      responses: { "200": { description: "{problems: [{line, column, severity, rule, message, fixable}], fixed: [the same], text}" } }
  /api/configs/estimate:
    post:
      summary: How long each buffer lasts. A config with errors gets 400.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "#/components/schemas/Config" } } } }
      responses: { "200": { description: "As `frameowl config estimate --json`" } }
  /api/captures:
    post:
      summary: Take a Perfetto trace on an Android phone. Answers when it is in the library.
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [app]
              properties:
                phone: { type: string }
                app: { type: string }
                text: { type: string, description: A config; without it the preset is used }
                preset: { type: string, default: jank }
                duration: { type: number, description: "Seconds; else as the config says. At most 600." }
      responses: { "201": { $ref: "#/components/responses/Item" } }

  /api/compare:
    get:
      summary: Compare runs of the library, as `frameowl compare` does
      parameters:
        - { name: before, in: query, required: true, schema: { type: string }, description: "Up to 100 ids, with commas" }
        - { name: after, in: query, required: true, schema: { type: string } }
        - { name: app, in: query, schema: { type: string } }
        - { name: primary, in: query, schema: { type: string }, description: "Such as fps=3%,late_percent" }
        - { name: by_scene, in: query, schema: { type: boolean } }
        - { name: scene, in: query, schema: { type: string } }
        - { name: before_scene, in: query, schema: { type: string } }
        - { name: before_from, in: query, schema: { type: number }, description: "Seconds, in any kind of file" }
        - { name: before_to, in: query, schema: { type: number } }
        - { name: after_scene, in: query, schema: { type: string } }
        - { name: after_from, in: query, schema: { type: number } }
        - { name: after_to, in: query, schema: { type: number } }
        - { name: format, in: query, schema: { enum: [json, html, markdown] }, description: The last two are downloads }
      responses: { "200": { description: The comparison, content: { application/json: { schema: { $ref: "#/components/schemas/Comparison" } } } } }
  /api/trends:
    get:
      summary: One app's numbers on one device, build by build
      description: Where the library has no such app, device and kind, it gives those of the latest run.
      parameters:
        - { name: app, in: query, schema: { type: string } }
        - { name: device, in: query, schema: { type: string } }
        - { name: kind, in: query, schema: { type: string }, description: An item's format }
        - { name: scene, in: query, schema: { type: string } }
        - { name: metrics, in: query, schema: { type: string }, description: "Names to add to the usual ones, with commas" }
      responses: { "200": { description: The trends, content: { application/json: { schema: { $ref: "#/components/schemas/Trends" } } } } }
  /api/budget:
    parameters:
      - { name: app, in: query, schema: { type: string } }
    get:
      summary: The budget that an app's trends are drawn with
      responses: { "200": { description: "{text}: TOML, empty without a budget" } }
    post:
      summary: Replace it, or remove it with an empty text. What `frameowl check` would refuse is refused.
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [text], properties: { text: { type: string } } } } } }
      responses: { "200": { description: "{text}" } }
components:
  securitySchemes:
    bearer: { type: http, scheme: bearer }
  parameters:
    id: { name: id, in: path, required: true, schema: { type: string } }
    phone: { name: phone, in: path, required: true, schema: { type: string } }
    from: { name: from, in: query, schema: { type: number }, description: The start if left out }
    to: { name: to, in: query, schema: { type: number }, description: The end if left out }
    buckets: { name: buckets, in: query, schema: { type: integer, default: 1000, minimum: 1, maximum: 8000 } }
  responses:
    Item: { description: The item, content: { application/json: { schema: { $ref: "#/components/schemas/Item" } } } }
  schemas:
    Error:
      type: object
      properties: { error: { type: string, description: The cause }, fix: { type: string, description: What to do next } }
    Measured:
      description: A number, or why there is none
      oneOf: [{ type: number }, { type: object, required: [missing], properties: { missing: { type: string } } }]
    Numbers:
      type: object
      additionalProperties: { $ref: "#/components/schemas/Measured" }
    Status:
      type: object
      properties:
        version: { type: string }
        demo: { type: boolean }
        library: { type: string, description: Its folder }
        upload_limit: { type: integer, description: Bytes }
        notes: { type: array, items: { type: string }, description: Such as why the demo has no Android phone }
    Phones:
      type: object
      properties:
        schema: { const: 1 }
        devices: { type: array, description: "Phone: {id, platform, name, os, model, connection, simulated, state, problem: {id, cause, fix} or null}" }
        notes: { type: array, description: "{id, cause, fix}: why a platform's phones could not be looked for" }
    Metric:
      type: object
      description: "As in `frameowl metrics --json`: id, title, title_zh, unit, scope, group, source, formula, tells, cannot_tell, their _zh forms, policy, better, summary, instances, live, headline, by_default"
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
        screenshots: { type: number, description: Seconds between screenshots. They are saved in the recording. None if left out. }
        flight: { type: boolean, description: "Android: keep a Perfetto trace of each frame of 100 ms or more, ten at most" }
        tags: { type: object, additionalProperties: { type: string } }
    Live:
      type: object
      properties:
        id: { type: string }
        name: { type: string }
        subject: { $ref: "#/components/schemas/Subject" }
        metrics: { type: array, items: { type: string } }
        t: { type: number, description: How long it has run }
        screenshots: { type: [number, "null"] }
        flight: { type: boolean }
    Subject:
      type: object
      description: "Texts, empty if not known: platform, phone_id, phone_name, model, os, connection, app_id, app_name, app_version"
      properties: { simulated: { type: boolean }, warnings: { type: array, items: { type: string } } }
    Item:
      type: object
      description: Text that is not known is empty.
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
        duration: { type: number, description: Seconds }
        size: { type: integer }
        state: { enum: [running, finished, interrupted] }
        complete: { type: boolean }
        tags: { type: array, items: { type: string }, description: A run's own come as KEY=VALUE }
        notes: { type: string }
        headline: { $ref: "#/components/schemas/Numbers", description: "frames, late, fps, fps_low_1pct, jank, big_jank, stutter_percent, frame_time_p99_ms; empty while running" }
    Ledger:
      type: object
      properties:
        folder: { type: string }
        total: { type: integer, description: The iOS metrics of the registry }
        accepted: { type: integer, description: On a real phone }
        accepted_simulated: { type: integer }
        rounds_needed: { type: integer }
        metrics:
          type: array
          items:
            properties:
              id: { type: string }
              title: { type: string }
              title_zh: { type: string }
              evidence: { enum: [software-tests, simulated, real-phone] }
              real: { $ref: "#/components/schemas/Standing" }
              simulated: { $ref: "#/components/schemas/Standing" }
        attempts:
          type: array
          description: Oldest first
          items:
            properties:
              folder: { type: string }
              seal: { type: [string, "null"] }
              changes: { type: array, items: { type: string }, description: How the folder differs from what was sealed }
              verdict: { type: [object, "null"], description: "As in qualify.md, without figures. Null if there are changes" }
    Standing:
      type: object
      properties:
        status: { enum: [NOT_STARTED, OPEN, QUALIFIED, NO_REFERENCE_ACCEPTED_OWNER_POLICY] }
        rounds: { type: integer, description: Of the best attempt }
        reference_accuracy_validated: { type: boolean }
        reference_unavailability_confirmed: { type: boolean }
        five_rounds_passed: { type: boolean }
        attempts: { type: integer }
        failed_attempts: { type: integer }
        candidates: { type: array, items: { properties: { name: { type: string }, note: { type: string }, lacks: { type: array, items: { enum: [scope, window, clock-bridge, independence] } } } } }
        plan_changes: { type: array, items: { type: string }, description: The figures that were not the defaults }
    Mark:
      type: object
      properties:
        t: { type: number }
        kind: { type: string, description: "scene, marker, disconnected, reconnected, background, foreground, exit, restart, layer, crash, anr or memory-kill" }
        text: { type: string }
    Attachment:
      type: object
      properties:
        id: { type: integer }
        t: { type: number }
        kind: { enum: [screenshot, trace] }
        size: { type: integer }
        trace: { type: [string, "null"], description: The id under which a trace's routes answer for it }
        description: { type: [object, "null"], description: "Of a trace: {trigger, incidents: [{start_ns, end_ns, t, triggered, kind, frames, lost_ms, cause, culprit, breakdown: [{cause, phase, ms, where, detail}]}]}" }
    Receipt:
      type: object
      properties:
        policy: { type: string }
        formula: { type: string }
        source_id: { type: string }
        age_ms: { type: [number, "null"] }
        novel: { type: boolean }
    Recording:
      type: object
      properties:
        subject: { $ref: "#/components/schemas/Subject" }
        state: { enum: [running, finished, interrupted] }
        date_ms: { type: integer }
        duration: { type: number }
        tags: { type: object }
        failures: { type: array, items: { type: string } }
        series: { type: array, description: "{key, metric, instance}. The key is METRIC or METRIC[INSTANCE]; the instance may be null." }
        marks: { type: array, items: { $ref: "#/components/schemas/Mark" } }
        attachments: { type: array, items: { $ref: "#/components/schemas/Attachment" } }
    SeriesRange:
      type: object
      description: A bucket is a run of ticks. With no more ticks than buckets each has its own, and min, max and mean are equal.
      properties:
        from: { type: number }
        to: { type: number }
        ticks_per_bucket: { type: integer }
        t: { type: array, items: { type: number }, description: Each bucket's first tick }
        series:
          type: array
          items:
            type: object
            properties:
              key: { type: string }
              metric: { type: string }
              instance: { type: [string, "null"] }
              min: { type: array, description: "For each bucket; null if none of its ticks has a value" }
              max: { type: array }
              mean: { type: array }
              gaps: { type: array, description: "{from, to, ticks, reason}. A tick stands for the second before it. Gaps of one reason less than a bucket apart are joined." }
    Frames:
      type: object
      description: |
        Columns with a row for each bucket of time that has frames or, if `exact`, for each frame. The first
        frame after a pause has no frame time, and is left out.
      properties:
        from: { type: number }
        to: { type: number }
        exact: { type: boolean }
        t: { type: array, description: When the row's longest frame was shown }
        max_ms: { type: array }
        min_ms: { type: array }
        mean_ms: { type: array }
        count: { type: array }
        class: { type: array, description: "The worst in the row: 0 smooth, 1 small jank, 2 jank, 3 big jank" }
        janks: { type: array, description: How many are of class 2 or 3 }
    Statistics:
      type: object
      properties:
        from: { type: number }
        to: { type: number }
        frames: { $ref: "#/components/schemas/Numbers", description: "As in `analyze --json`: frames, fps, fps_low_1pct, small_jank, jank, big_jank, stutter_percent, pacing_jitter_ms, frame_time_p50_ms, p90, p95, p99 and max" }
        series:
          type: array
          description: "{key, metric, instance, coverage, missing, value, mean, min, max, p50, p95}. Coverage is 0 to 1, missing is {REASON: ticks}, and the rest are Measured; value is the metric's own summary."
    Summary:
      type: object
      properties:
        health: { type: object, description: "{complete, problems: [{kind, message, partial}]}" }
        whole: { $ref: "#/components/schemas/Statistics" }
        scenes: { type: array, description: "Statistics, each with its `name`" }
        janks: { type: array, description: "The 50 longest, longest first: {t, ms, class, scene, screenshot, trace}. The last two are the ids of the nearest attachments, or null." }
        findings: { type: array, description: "{id, observation, candidates, nextCheck, cannotConclude, remedy, owner}, as in the report's data" }
        aging:
          type: object
          properties:
            first: { description: "{from, to} of the first minutes, or null if the run is too short" }
            last: { description: The same of the last }
            changes: { type: array, description: "{name, first, last}: a name of Statistics.frames or a metric's id, and two Measured" }
            throttling_evidence: { type: string }
            memory_metric: { type: string }
            values: { $ref: "#/components/schemas/Numbers", description: "throttling_began_s, battery_drain_percent_per_hour, energy_mwh, memory_growth_mib_per_minute" }
    TesterReport:
      type: object
      description: The data inside `analyze RECORDING --html`.
      properties:
        version: { type: string }
        file: { type: string }
        recording: { $ref: "#/components/schemas/Recording" }
        summary: { $ref: "#/components/schemas/Summary" }
        series: { $ref: "#/components/schemas/SeriesRange" }
        frames: { $ref: "#/components/schemas/Frames" }
        metrics: { type: array, items: { $ref: "#/components/schemas/Metric" } }
        screenshots: { type: object, description: "{ATTACHMENT_ID: data URL}, for those at the janks" }
    Comparison:
      type: object
      description: As `frameowl compare --json`; compare.md gives its fields.
      properties:
        verdict: { enum: [better, worse, same, inconclusive] }
        warnings: { type: array, items: { type: object } }
        parts: { type: array, items: { type: object } }
        metrics: { type: array, items: { type: object } }
        causes: { type: array, items: { type: object } }
        culprits: { type: array, items: { type: object } }
    Trends:
      type: object
      properties:
        subjects: { type: array, items: { type: object }, description: "Each {app, device, format} of the library" }
        subject: { type: object, description: The one that the rest is of }
        scenes: { type: array, items: { type: string }, description: An empty name is the whole run }
        scene: { type: string }
        simulated: { type: boolean }
        builds: { type: array, items: { type: object }, description: "{name, date_ms, items}, oldest first" }
        metrics: { type: array, items: { type: object }, description: "{id, unit, better} of all that some run has" }
        trends:
          type: array
          items: { type: object }
          description: >-
            {id, unit, better, points, steps}. A point for each build: {value (Measured), runs, max, min, breaks_budget}.
            A step is {from, to, before, after, verdict}, where from and to are places in builds.
        warnings: { type: array, items: { type: string } }
    Config:
      type: object
      required: [text]
      properties: { text: { type: string }, android: { type: integer }, fix: { type: boolean } }
    Event:
      oneOf:
        - { description: First on each connection, properties: { type: { const: hello }, live: { type: array, items: { $ref: "#/components/schemas/Live" } } } }
        - { description: The phones have changed; has the fields of Phones, properties: { type: { const: phones } } }
        - { properties: { type: { const: started }, live: { $ref: "#/components/schemas/Live" } } }
        - description: Once a second for each live recording
          properties:
            type: { const: tick }
            id: { type: string }
            t: { type: number }
            published_ms: { type: number, description: Unix time at which the recorder published it }
            samples: { $ref: "#/components/schemas/Numbers", description: By series key }
            frames: { $ref: "#/components/schemas/Frames", description: "The new ones, exact" }
        - { description: The user's or a derived one, properties: { type: { const: mark }, id: { type: string }, mark: { $ref: "#/components/schemas/Mark" } } }
        - { properties: { type: { const: attachment }, id: { type: string }, attachment: { $ref: "#/components/schemas/Attachment" } } }
        - { properties: { type: { const: stopped }, id: { type: string }, error: { description: "Null, or the Error that ended it" } } }
        - { description: "An item was added, changed or deleted", properties: { type: { const: library }, id: { type: string } } }
