# What every subject shares.

Failure:
  description: Why a request or a command failed
  type: object
  required: [error, fix]
  properties:
    error: { type: string, description: The cause }
    fix: { type: string, description: What to do next }
    schema: { type: integer, description: "Of a command's `--json`" }
    exit_code: { type: integer, description: "Of a command's `--json`" }

Missing:
  description: "For each number beside it that is null because it was not measured, the id of the reason"
  type: object
  additionalProperties: { type: string }

Numbers:
  description: Numbers by name
  type: object
  properties:
    missing: { $ref: "#/Missing" }
  additionalProperties: { type: [number, "null"] }

Span:
  description: >-
    In nanoseconds: on a trace's own clock, or since a recording's start. Null where the file has no times.
  type: object
  required: [start_ns, end_ns]
  properties:
    start_ns: { type: [integer, "null"] }
    end_ns: { type: [integer, "null"] }

Remark:
  type: object
  required: [kind, message]
  properties:
    kind: { type: string }
    message: { type: string }

Catalog:
  description: The words for ids that other answers give
  type: object
  required: [causes, phases, reasons, sources, marks, formats, format_titles, numbers, units]
  properties:
    causes: { type: array, items: { $ref: "#/CauseEntry" } }
    phases: { type: array, items: { $ref: "#/CauseEntry" }, description: The parts of the cause ui-work }
    reasons: { type: object, additionalProperties: { type: string }, description: Why a value is missing }
    sources: { type: object, additionalProperties: { type: string }, description: "What can be observed, and lost, apart from the others" }
    marks: { type: object, additionalProperties: { type: string }, description: By kind }
    formats: { type: array, items: { type: string }, description: The kinds of file that can be added }
    format_titles: { type: object, additionalProperties: { type: string }, description: The same by id }
    numbers: { type: object, additionalProperties: { type: string }, description: Their titles }
    units: { type: object, additionalProperties: { type: string }, description: Those of the numbers }

CauseEntry:
  type: object
  required: [id, title, usual_fix, colour]
  properties:
    id: { type: string }
    title: { type: string }
    usual_fix: { type: string }
    colour: { type: string, description: Causes of one family share it }
