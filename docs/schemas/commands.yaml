# What `--json` gives for the commands that have no route.

Recorded:
  description: "`frameowl record`"
  type: object
  required: [schema, runs]
  properties:
    schema: { const: 1 }
    runs: { type: array, items: { $ref: "#/RecordedRun" } }

RecordedRun:
  type: object
  required: [file, device, platform, app, simulated, duration_s, warnings, failures, flight, causes]
  properties:
    file: { type: string }
    device: { type: string }
    platform: { type: string }
    app: { type: string }
    simulated: { type: boolean }
    duration_s: { type: number }
    warnings: { type: array, items: { type: string } }
    failures: { type: array, items: { type: string } }
    flight: { oneOf: [{ $ref: "#/Flight" }, { type: "null" }] }
    causes: { oneOf: [{ $ref: "#/CauseRanking" }, { type: "null" }] }

CauseRanking:
  description: What `record --causes` has found so far
  type: object
  required: [incidents, lost_ms, untraced_s, culprits]
  properties:
    incidents: { type: integer, description: Late frames and stalls }
    lost_ms: { type: number }
    untraced_s: { type: number, description: The gaps in the trace }
    culprits: { type: array, items: { $ref: "#/RankedCulprit" }, description: "The ten that lost most, the worst first" }

RankedCulprit:
  type: object
  required: [cause, title, culprit, usual_fix, lost_ms, incidents]
  properties:
    cause: { type: string }
    title: { type: string }
    culprit: { type: string }
    usual_fix: { type: string }
    lost_ms: { type: number }
    incidents: { type: integer }

Flight:
  description: "`frameowl trace --flight`"
  type: object
  required: [traces, missed, failure]
  properties:
    schema: { const: 1 }
    traces: { type: array, items: { $ref: "#/FlightTrace" } }
    missed: { type: integer, description: Triggers without a trace }
    failure: { type: [string, "null"] }

FlightTrace:
  type: object
  required: [file, t, trigger, bytes, simulated, health, incident, incidents]
  properties:
    file: { type: [string, "null"] }
    t: { type: number }
    trigger: { type: string }
    bytes: { type: integer }
    simulated: { type: boolean }
    health: { $ref: "#/FlightHealth" }
    incident: { oneOf: [{ $ref: "#/FlightIncident" }, { type: "null" }], description: The one that it was saved for }
    incidents: { type: array, items: { $ref: "#/FlightIncident" } }

FlightHealth:
  type: object
  required: [complete, problems]
  properties:
    complete: { type: boolean }
    problems: { type: array, items: { $ref: "common.yaml#/Remark" } }

FlightIncident:
  type: object
  required: [start_ns, end_ns, t, lost_ms, cause, culprit]
  properties:
    start_ns: { type: integer }
    end_ns: { type: integer }
    t: { type: [number, "null"] }
    lost_ms: { type: number }
    cause: { type: string }
    culprit: { type: string }

Probe:
  description: "`frameowl trace --probe`"
  type: object
  required: [schema, simulated, duration_s, setup_errors, absent_events, losses, daemons, cpu_percent, mib_per_s, estimate, missing]
  properties:
    schema: { const: 1 }
    simulated: { type: boolean }
    duration_s: { type: number }
    setup_errors: { type: array, items: { type: string } }
    absent_events: { type: array, items: { type: string }, description: Optional events that this kernel lacks }
    losses: { type: array, items: { $ref: "common.yaml#/Remark" } }
    daemons: { type: array, items: { $ref: "#/Daemon" } }
    cpu_percent: { type: [number, "null"] }
    mib_per_s: { type: [number, "null"] }
    estimate: { oneOf: [{ $ref: "configs.yaml#/Estimate" }, { type: "null" }] }
    missing: { $ref: "common.yaml#/Missing" }

Daemon:
  type: object
  required: [name, cpu_percent]
  properties:
    name: { type: string }
    cpu_percent: { type: number }

Replay:
  description: "`frameowl replay`"
  type: object
  required: [schema, file, simulated, finished, same, events, ticks, samples, frames, differences, first_differences]
  properties:
    schema: { const: 1 }
    file: { type: string }
    simulated: { type: boolean }
    finished: { type: boolean }
    same: { type: boolean }
    events: { type: integer }
    ticks: { type: integer }
    samples: { type: integer }
    frames: { type: integer }
    differences: { type: integer }
    first_differences: { type: array, items: { $ref: "#/Difference" } }

Difference:
  type: object
  required: [t, what, stored, derived]
  properties:
    t: { type: number }
    what: { type: string }
    stored: { type: string }
    derived: { type: string }

Batch:
  description: "`frameowl batch`"
  type: object
  required: [schema, files, failed, partial, simulated, resumed, incidents, repeated_incidents, culprits]
  properties:
    schema: { const: 1 }
    files: { type: integer }
    failed: { type: integer }
    partial: { type: integer }
    simulated: { type: integer }
    resumed: { type: integer }
    incidents: { type: integer }
    repeated_incidents: { type: integer, description: "Those that an earlier, overlapping trace has too" }
    culprits: { type: array, items: { $ref: "#/BatchCulprit" } }

BatchCulprit:
  type: object
  required: [cause, culprit, lost_ms, incidents, runs, simulated]
  properties:
    cause: { type: string }
    culprit: { type: string }
    lost_ms: { type: number }
    incidents: { type: integer }
    runs: { type: integer }
    simulated: { type: boolean }
