# `frameowl compare` and `check`, and the library's trends. compare.md and check.md explain the fields.

Verdict:
  enum: [better, worse, same, inconclusive]

Comparison:
  type: object
  required: [schema, verdict, reason, summary, more_runs, within_runs_only, simulated, before, after, warnings, parts,
    metrics, causes, culprits]
  properties:
    schema: { const: 1 }
    verdict: { $ref: "#/Verdict" }
    reason: { enum: [failed-run, partial-data, different-apps, not-measured, drew-less, null] }
    summary: { type: string, description: "The builds, and what went away or came" }
    more_runs: { type: [integer, "null"] }
    within_runs_only: { type: boolean }
    simulated: { type: boolean }
    before: { $ref: "#/ComparedSide" }
    after: { $ref: "#/ComparedSide" }
    warnings: { type: array, items: { $ref: "common.yaml#/Remark" } }
    parts: { type: array, items: { $ref: "#/Part" } }
    metrics: { type: array, items: { $ref: "#/MetricChange" } }
    causes: { type: array, items: { $ref: "#/CauseChange" } }
    culprits: { type: array, items: { $ref: "#/CauseChange" } }

ComparedSide:
  type: object
  required: [files, app, name]
  properties:
    name: { type: string, description: "Its build, else its files" }
    files: { type: array, items: { type: string } }
    app: { type: [string, "null"] }

Part:
  description: "The whole run, or a scene"
  type: object
  required: [scene, verdict, before_runs, after_runs, moved, gone, came, distribution]
  properties:
    scene: { type: [string, "null"] }
    verdict: { $ref: "#/Verdict" }
    before_runs: { type: integer }
    after_runs: { type: integer }
    moved: { type: boolean }
    gone: { type: array, items: { type: string } }
    came: { type: array, items: { type: string } }
    distribution: { oneOf: [{ $ref: "#/Distribution" }, { type: "null" }] }

Distribution:
  type: object
  required: [of, edges_ms, before, after]
  properties:
    of: { enum: [frame_time, frame_duration_cpu] }
    edges_ms: { type: array, items: { type: number } }
    before: { type: array, items: { type: number } }
    after: { type: array, items: { type: number } }

Measure:
  type: object
  required: [id, unit, better]
  properties:
    id: { type: string }
    unit: { type: string }
    better: { enum: [lower, higher, null] }
    title: { type: string }
    title_zh: { type: string }

MetricChange:
  allOf: [{ $ref: "#/Measure" }]
  type: object
  required: [scene, primary, before, after, missing, interval, method, assumed_noise, p_value, tolerance, verdict, reason,
    more_runs, before_runs, after_runs]
  properties:
    scene: { type: [string, "null"] }
    primary: { type: boolean }
    before: { type: [number, "null"] }
    after: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }
    interval: { type: [array, "null"], prefixItems: [{ type: number }, { type: number }], minItems: 2, maxItems: 2 }
    method: { enum: [permutation, runs, block-bootstrap, assumed-noise, null] }
    assumed_noise: { type: [number, "null"], description: "The deviation between runs, as a share" }
    p_value: { type: [number, "null"] }
    tolerance: { type: number }
    verdict: { $ref: "#/Verdict" }
    reason: { type: [string, "null"] }
    more_runs: { type: [integer, "null"] }
    before_runs: { type: array, items: { type: number } }
    after_runs: { type: array, items: { type: number } }

CauseChange:
  type: object
  required: [cause, culprit, scene, change, certain, before, after]
  properties:
    cause: { type: string }
    culprit: { type: [string, "null"] }
    scene: { type: [string, "null"] }
    change: { $ref: "#/Fate" }
    certain: { type: boolean }
    before: { oneOf: [{ $ref: "#/Toll" }, { type: "null" }] }
    after: { oneOf: [{ $ref: "#/Toll" }, { type: "null" }] }

Fate:
  enum: [gone, reduced, stayed, increased, new, unchecked]

Toll:
  type: object
  required: [lost_ms, lost_ms_per_minute, incidents, incidents_per_minute, at_most_per_minute]
  properties:
    lost_ms: { type: number }
    lost_ms_per_minute: { type: number }
    incidents: { type: number }
    incidents_per_minute: { type: number }
    at_most_per_minute: { type: [number, "null"] }

Check:
  type: object
  required: [schema, verdict, text, simulated, files, apps, problems, limits, notes]
  properties:
    schema: { const: 1 }
    verdict: { type: string }
    text: { type: string }
    simulated: { type: boolean }
    files: { type: array, items: { type: string } }
    apps: { type: array, items: { type: string } }
    problems: { type: array, items: { $ref: "#/CheckProblem" } }
    limits: { type: array, items: { $ref: "#/CheckedLimit" } }
    notes: { type: array, items: { type: string } }

CheckProblem:
  type: object
  required: [file, kind, message, verdict]
  properties:
    file: { type: string }
    kind: { type: string }
    message: { type: string }
    verdict: { type: string }

CheckedLimit:
  type: object
  required: [name, kind, line, app, device, scene, unit, value, limit, baseline, runs, run, verdict, reason]
  properties:
    name: { type: string }
    kind: { type: string }
    line: { type: integer }
    app: { type: [string, "null"] }
    device: { type: [string, "null"] }
    scene: { type: [string, "null"] }
    unit: { type: string }
    value: { type: [number, "null"] }
    limit: { type: [number, "null"] }
    baseline: { type: [number, "null"] }
    runs: { type: integer }
    run: { type: [string, "null"] }
    verdict: { type: string }
    reason: { type: [string, "null"] }

History:
  type: object
  required: [subjects, subject, scenes, scene, simulated, builds, metrics, trends, warnings, idle_limits]
  properties:
    subjects: { type: array, items: { $ref: "#/TrendSubject" }, description: Each of the library }
    subject: { $ref: "#/TrendSubject", description: The one that the rest is of }
    scenes: { type: array, items: { type: string }, description: An empty name is the whole run }
    scene: { type: string }
    simulated: { type: boolean }
    builds: { type: array, items: { $ref: "#/Build" }, description: Oldest first }
    metrics: { type: array, items: { $ref: "#/Measure" }, description: All that some run has }
    trends: { type: array, items: { $ref: "#/Trend" } }
    warnings: { type: array, items: { type: string } }
    idle_limits: { type: array, items: { type: string }, description: Why a limit of the budget judges none of the app's latest runs }

TrendSubject:
  type: object
  required: [app, device, format]
  properties:
    app: { type: string }
    device: { type: string }
    format: { type: string }

Build:
  type: object
  required: [name, date_ms, items, files, spoilt]
  properties:
    name: { type: string }
    date_ms: { type: integer }
    items: { type: array, items: { type: string }, description: "The latest ten, and older ones that are not whole" }
    files: { type: integer, description: With those that are not among its items }
    spoilt: { type: array, items: { $ref: "#/SpoiltRun" } }

SpoiltRun:
  description: A run that is partial or failed
  type: object
  required: [item, name, failed, why]
  properties:
    item: { type: string }
    name: { type: string }
    failed: { type: boolean, description: Its app died or its test failed }
    why: { type: string }

Trend:
  allOf: [{ $ref: "#/Measure" }]
  type: object
  required: [points, steps]
  properties:
    points: { type: array, items: { $ref: "#/Point" }, description: One for each build }
    steps: { type: array, items: { $ref: "#/Step" } }

Point:
  type: object
  required: [value, runs, max, min, breaks_budget, missing]
  properties:
    value: { type: [number, "null"] }
    runs: { type: array, items: { type: number } }
    max: { type: [number, "null"] }
    min: { type: [number, "null"] }
    breaks_budget: { type: boolean }
    missing: { $ref: "common.yaml#/Missing" }

Step:
  description: "The verdict on the builds from `first` to `from` against those from `to` to `last`, by their places."
  type: object
  required: [first, from, to, last, before, after, verdict]
  properties:
    first: { type: integer }
    last: { type: integer }
    from: { type: integer }
    to: { type: integer }
    before: { type: number }
    after: { type: number }
    verdict: { $ref: "#/Verdict" }

Judged:
  type: object
  properties:
    verdict: { oneOf: [{ $ref: "#/RunVerdict" }, { type: "null" }], description: Null with neither a target nor a budget }

RunVerdict:
  type: object
  required: [verdict, target_fps, problems, limits]
  properties:
    verdict: { enum: [pass, inconclusive, fail] }
    target_fps: { type: [number, "null"] }
    problems: { type: array, items: { $ref: "#/CheckProblem" } }
    limits: { type: array, items: { $ref: "#/RunLimit" } }

RunLimit:
  type: object
  required: [measure, of_target, at_most, scene, value, limit, verdict, why]
  properties:
    measure: { $ref: "#/Measure" }
    of_target: { type: boolean, description: "It is 95% of the target, and not the budget's" }
    at_most: { type: boolean }
    scene: { type: [string, "null"] }
    value: { type: [number, "null"] }
    limit: { type: number }
    verdict: { enum: [pass, inconclusive, fail] }
    why: { type: string, description: "Why it is inconclusive, or empty" }

NumberList:
  type: object
  required: [schema, numbers]
  properties:
    schema: { const: 1 }
    numbers: { type: array, items: { $ref: "#/RunNumber" } }

RunNumber:
  allOf: [{ $ref: "#/Measure" }]
  type: object
  required: [tells, tolerance, sources]
  properties:
    tells: { type: string }
    tolerance: { type: object, required: [absolute, relative], properties: { absolute: { type: number }, relative: { type: number } } }
    sources: { type: array, items: { type: string } }
