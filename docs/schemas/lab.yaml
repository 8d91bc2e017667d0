# `frameowl qualify`, which qualify.md explains.

Ledger:
  type: object
  required: [schema, folder, total, accepted, accepted_simulated, rounds_needed, metrics, attempts]
  properties:
    schema: { const: 1 }
    folder: { type: string }
    total: { type: integer, description: The iOS metrics of the registry }
    accepted: { type: integer, description: On a real phone }
    accepted_simulated: { type: integer }
    rounds_needed: { type: integer }
    metrics: { type: array, items: { $ref: "#/LedgerRow" } }
    attempts: { type: array, items: { $ref: "#/Attempt" }, description: Oldest first }

LedgerRow:
  type: object
  required: [id, title, title_zh, evidence, real, simulated]
  properties:
    id: { type: string }
    title: { type: string }
    title_zh: { type: string }
    evidence: { enum: [software-tests, simulated, real-phone] }
    real: { $ref: "#/Standing" }
    simulated: { $ref: "#/Standing" }

Standing:
  type: object
  required: [status, rounds, reference_accuracy_validated, reference_unavailability_confirmed, five_rounds_passed,
    attempts, failed_attempts, candidates, plan_changes]
  properties:
    status: { enum: [NOT_STARTED, OPEN, QUALIFIED, NO_REFERENCE_ACCEPTED_OWNER_POLICY] }
    rounds: { type: integer, description: Of the best attempt }
    reference_accuracy_validated: { type: boolean }
    reference_unavailability_confirmed: { type: boolean }
    five_rounds_passed: { type: boolean }
    attempts: { type: integer }
    failed_attempts: { type: integer }
    candidates: { type: array, items: { $ref: "#/Candidate" } }
    plan_changes: { type: array, items: { type: string }, description: The figures that were not the defaults }

Candidate:
  type: object
  required: [name, note, lacks]
  properties:
    name: { type: string }
    note: { type: string }
    lacks: { type: array, items: { enum: [scope, window, clock-bridge, independence] } }

Attempt:
  type: object
  required: [folder, seal, status, changes, verdict]
  properties:
    schema: { const: 1, description: Where it is a command's whole output }
    folder: { type: string }
    seal: { type: [string, "null"] }
    status: { type: [string, "null"] }
    changes: { type: array, items: { type: string }, description: How the folder differs from what was sealed }
    verdict: { oneOf: [{ $ref: "#/AttemptVerdict" }, { type: "null" }], description: Null if there are changes }

AttemptVerdict:
  type: object
  required: [attempt, kind, started_unix_ms, phone, simulated, passed, partial, failure, rounds_passed, metrics,
    recipe, plan_changes, figures]
  properties:
    attempt: { type: string }
    kind: { enum: [smoke, reference, rounds, archive] }
    started_unix_ms: { type: integer }
    phone: { type: string }
    simulated: { type: boolean }
    passed: { type: boolean }
    partial: { type: boolean }
    failure: { oneOf: [{ $ref: "#/AttemptFailure" }, { type: "null" }] }
    rounds_passed: { type: integer }
    metrics: { type: object, additionalProperties: { type: string }, description: The formula of each }
    recipe: { type: [string, "null"] }
    plan_changes: { type: array, items: { type: string } }
    figures: { type: object, additionalProperties: { type: [number, "null"] } }

AttemptFailure:
  type: object
  required: [reason, message, measured]
  properties:
    reason: { type: string }
    message: { type: string }
    measured: { type: boolean }
