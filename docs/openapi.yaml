openapi: 3.1.0
info:
  title: Frameowl
  version: "1"
  license: { name: Apache-2.0, identifier: Apache-2.0 }
  description: |
    What `frameowl serve` answers, on loopback. The files of schemas/ describe the answers, and each command's `--json`.
    Fields may be added.

    Every request needs the token of the printed URL: as `Authorization: Bearer TOKEN`, as `?token=TOKEN`, or
    as the cookie that opening that URL sets. Without it the answer is 401; with a foreign Host or Origin, 403.
    Any failure is a Failure: 400 for a bad request, 404, 409 for something busy, 413 for something too large,
    422 for a file that cannot be read, 502 for a phone that failed.

    Sentences are in English, or with `?lang=zh` in Chinese. Ids and the names of fields never change.
    A number that was not measured is null, and has its reason in the `missing` of its object.

    A field or parameter without a unit in its name is in seconds since a recording's start, or in microseconds
    since a trace's.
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
  /api/schemas/{file}:
    get:
      summary: A file that this one refers to
      parameters: [{ name: file, in: path, required: true, schema: { type: string } }]
      responses: { "200": { description: YAML } }
  /api/catalog:
    get:
      summary: The words for the ids of causes, reasons and numbers
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/common.yaml#/Catalog" } } } } }
  /api/status:
    get:
      summary: About this server
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Status" } } } } }
  /api/numbers:
    get:
      summary: The numbers that a run is reduced to, as `frameowl metrics --numbers --json`, with one for each cause and finding
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/gates.yaml#/NumberList" } } } } }
  /api/settings:
    get:
      summary: What the pages keep for the user, such as the language and edited configs
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Settings" } } } } }
    post:
      summary: Keep one; without a value, forget it
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [name], properties: { name: { type: string }, value: { type: string } } } } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Settings" } } } } }
  /api/jobs:
    get:
      summary: The captures and queries that are running
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Jobs" } } } } }
  /api/jobs/{job}/stop:
    post:
      summary: Stop the request that was sent with this `job`. A capture keeps what it has by then.
      parameters: [{ name: job, in: path, required: true, schema: { type: string } }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Jobs" } } } } }
  /api/events:
    get:
      summary: A WebSocket on which the server sends each Event as JSON text
      description: A client that falls 4 MiB behind is dropped. It connects again and asks for what it missed.
      responses: { "101": { description: Events, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/ServerEvent" } } } } }

  /api/phones:
    get:
      summary: The attached phones
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/phones.yaml#/Phones" } } } } }
  /api/phones/{phone}/apps:
    get:
      summary: A phone's apps, as `frameowl apps --json`
      parameters:
        - $ref: "#/components/parameters/phone"
        - { name: system, in: query, schema: { type: boolean, default: false } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/phones.yaml#/PhoneApps" } } } } }
  /api/doctor:
    get:
      summary: What is wrong and the fix, as `frameowl doctor --json`. Takes seconds.
      parameters:
        - { name: phone, in: query, schema: { type: string }, description: Leave it out to learn why no phone is found }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/phones.yaml#/Diagnosis" } } } } }
  /api/metrics:
    get:
      summary: The registry
      parameters:
        - { name: platform, in: query, schema: { enum: [ios, android] } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Metrics" } } } } }

  /api/live:
    get:
      summary: The recordings that this server is making
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/LiveList" } } } } }
    post:
      summary: Start a recording. It is in the library at once, under the same id, and all of a recording's routes answer.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Start" } } } }
      responses: { "201": { description: Started, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Live" } } } } }
  /api/live/{id}/marks:
    post:
      summary: Start a scene, or set a marker, now
      parameters: [{ $ref: "#/components/parameters/id" }]
      requestBody:
        required: true
        content: { application/json: { schema: { type: object, required: [text], properties: { text: { type: string, maxLength: 200 }, kind: { enum: [scene, marker], default: scene } } } } }
      responses: { "201": { description: Set, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Mark" } } } } }
  /api/live/{id}/stop:
    post:
      summary: Stop a recording. Answers when its file is finished.
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { $ref: "#/components/responses/Item" } }

  /api/library:
    get:
      summary: Recordings and traces, newest first
      parameters:
        - { name: q, in: query, schema: { type: string }, description: "Each word must be in the name, app, build, device, tags or notes, in any letter case. KEY=VALUE must be a whole tag." }
        - { name: tag, in: query, schema: { type: string }, description: "A whole tag, in any letter case" }
        - { name: kind, in: query, schema: { enum: [recording, trace] } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Items" } } } } }
    post:
      summary: Add any file that `frameowl analyze` reads
      parameters:
        - { name: name, in: query, schema: { type: string } }
        - { name: written_ms, in: query, schema: { type: integer }, description: "When the file was last written, in Unix time" }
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
  /api/library/{id}/marks:
    patch:
      summary: Rename a recording's scene or marker, or with an empty text remove it
      description: The file never changes, but every answer and download has the new name. Sending the old one undoes it.
      parameters: [{ $ref: "#/components/parameters/id" }]
      requestBody: { required: true, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Mark" } } } }
      responses: { "200": { $ref: "#/components/responses/Item" } }
  /api/library/{id}/verdict:
    get:
      summary: Pass or fail, against its tag `target_fps` and its app's budget
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: app, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/gates.yaml#/Judged" } } } } }
  /api/trash:
    get:
      summary: What was deleted and can be restored, the latest first
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Trash" } } } } }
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
      description: Any item has html (the report), json (`analyze --json`) and frames (`analyze --frames`). A recording also has the others. Only sqlite takes no range.
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: format, in: query, required: true, schema: { enum: [html, json, frames, csv, jsonl, xlsx, perfetto, sqlite] } }
        - { name: app, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses: { "200": { description: Its bytes } }

  /api/library/{id}/recording:
    get:
      summary: What a recording holds
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Recording" } } } } }
  /api/library/{id}/series:
    get:
      summary: Its values over a range, with every extreme and every gap
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/buckets"
        - { name: metrics, in: query, schema: { type: string }, description: "Metric ids, between commas; all if left out" }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/SeriesRange" } } } } }
  /api/library/{id}/frames:
    get:
      summary: Its frame times over a range, with every spike
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - $ref: "#/components/parameters/buckets"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Frames" } } } } }
  /api/library/{id}/statistics:
    get:
      summary: The statistics of a range
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Statistics" } } } } }
  /api/library/{id}/incidents:
    get:
      summary: The late frames and stalls of a range, in a recording that finds causes
      parameters:
        - $ref: "#/components/parameters/id"
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Incidents" } } } } }
  /api/library/{id}/summary:
    get:
      summary: The whole run judged, as `frameowl analyze --json`
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/result.yaml#/Result" } } } } }
  /api/library/{id}/receipts:
    get:
      summary: The samples of the tick nearest to a time, with their receipts
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: t, in: query, required: true, schema: { type: number } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/recording.yaml#/Receipts" } } } } }
  /api/library/{id}/attachments/{attachment}:
    get:
      summary: A screenshot or a trace
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: attachment, in: path, required: true, schema: { type: integer } }
      responses: { "200": { description: Its bytes } }

  /api/library/{id}/analysis:
    get:
      summary: A trace, a dump or an Instruments export judged, as `frameowl analyze --json`, with its charts
      description: This and the next three also take an Attachment's `trace` as their id.
      parameters:
        - $ref: "#/components/parameters/id"
        - { name: app, in: query, schema: { type: string } }
        - $ref: "#/components/parameters/from"
        - $ref: "#/components/parameters/to"
        - { name: timelines, in: query, schema: { type: boolean, default: true }, description: "Whether incidents come with their timelines, as in a report" }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/trace.yaml#/TraceResult" } } } } }
  /api/library/{id}/threads:
    get:
      summary: Its threads that did anything, by process, main thread first
      parameters: [{ $ref: "#/components/parameters/id" }]
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/trace.yaml#/Threads" } } } } }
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
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/trace.yaml#/TimelineWindow" } } } } }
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
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/trace.yaml#/Matches" } } } } }

  /api/library/{id}/query:
    post:
      summary: The first 1,000 rows of an SQL query, which may take 30 s
      parameters:
        - $ref: "#/components/parameters/id"
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [sql], properties: { sql: { type: string, maxLength: 65536 }, job: { type: string, description: "Any id, to stop it by" } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/query.yaml#/ItemRows" } } } } }
  /api/queries:
    get:
      summary: The tables of SQL, examples and the saved queries
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/query.yaml#/Queries" } } } } }
    post:
      summary: Saves a query under a name; without SQL, removes it
      requestBody:
        content:
          application/json:
            schema: { type: object, required: [name], properties: { name: { type: string }, sql: { type: string, maxLength: 65536 } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/query.yaml#/Queries" } } } } }

  /api/lab:
    get:
      summary: The lab's ledger, as `qualify status --json` gives it
      responses: { "200": { description: The ledger, content: { application/json: { schema: { $ref: "schemas/lab.yaml#/Ledger" } } } } }

  /api/configs/presets:
    get:
      summary: The names of the Perfetto presets
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/configs.yaml#/Presets" } } } } }
  /api/configs/presets/{name}:
    get:
      summary: A preset for one app
      parameters:
        - { name: name, in: path, required: true, schema: { type: string } }
        - { name: app, in: query, required: true, schema: { type: string } }
        - { name: android, in: query, schema: { type: integer, default: 12 } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Text" } } } } }
  /api/configs/lint:
    post:
      summary: Check a config, and with `fix` repair it
      requestBody: { required: true, content: { application/json: { schema: { $ref: "schemas/configs.yaml#/Config" } } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/configs.yaml#/LintedConfig" } } } } }
  /api/configs/estimate:
    post:
      summary: How long each buffer lasts. A config with errors gets 400.
      requestBody: { required: true, content: { application/json: { schema: { $ref: "schemas/configs.yaml#/Config" } } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/configs.yaml#/Estimate" } } } } }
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
                job: { type: string, description: "Any id, to watch and stop it by" }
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
      responses: { "200": { description: The comparison, content: { application/json: { schema: { $ref: "schemas/gates.yaml#/Comparison" } } } } }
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
      responses: { "200": { description: The trends, content: { application/json: { schema: { $ref: "schemas/gates.yaml#/History" } } } } }
  /api/budget:
    parameters:
      - { name: app, in: query, schema: { type: string } }
    get:
      summary: The TOML of the budget that an app's trends are drawn with; empty without one
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Text" } } } } }
    post:
      summary: Replace it, or remove it with an empty text. What `frameowl check` would refuse is refused.
      requestBody: { required: true, content: { application/json: { schema: { type: object, required: [text], properties: { text: { type: string }, strict: { type: boolean, description: "Refuse, with 409, limits that judge none of the app's latest runs" } } } } } }
      responses: { "200": { description: OK, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Text" } } } } }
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
    Failure: { description: Of any route, content: { application/json: { schema: { $ref: "schemas/common.yaml#/Failure" } } } }
    Item: { description: The item, content: { application/json: { schema: { $ref: "schemas/workbench.yaml#/Item" } } } }
  # What no route answers: the other commands' `--json`, and the data inside an offline page.
  schemas:
    Check: { $ref: "schemas/gates.yaml#/Check" }
    Lint: { $ref: "schemas/configs.yaml#/Lint" }
    Recorded: { $ref: "schemas/commands.yaml#/Recorded" }
    Flight: { $ref: "schemas/commands.yaml#/Flight" }
    Probe: { $ref: "schemas/commands.yaml#/Probe" }
    Replay: { $ref: "schemas/commands.yaml#/Replay" }
    Batch: { $ref: "schemas/commands.yaml#/Batch" }
    Report: { $ref: "schemas/reports.yaml#/Report" }
