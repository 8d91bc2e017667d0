# `frameowl config lint` and `config estimate`.

Config:
  type: object
  required: [text]
  properties:
    text: { type: string }
    android: { type: integer }
    fix: { type: boolean }

Presets:
  type: object
  required: [presets]
  properties:
    presets: { type: array, items: { type: string } }

Lint:
  type: object
  required: [schema, problems, fixed]
  properties:
    schema: { const: 1 }
    problems: { type: array, items: { $ref: "#/LintProblem" } }
    fixed: { type: array, items: { $ref: "#/LintProblem" } }

LintedConfig:
  allOf: [{ $ref: "#/Lint" }]
  type: object
  required: [text]
  properties:
    text: { type: string, description: After any repairs }

LintProblem:
  type: object
  required: [line, column, severity, rule, message, fixable]
  properties:
    line: { type: integer }
    column: { type: integer }
    severity: { enum: [error, warning] }
    rule: { type: string }
    message: { type: string }
    fixable: { type: boolean }

Estimate:
  type: object
  required: [schema, sources, buffers, upstream, first_to_lose, notes]
  properties:
    schema: { const: 1 }
    sources: { type: array, items: { $ref: "#/SourceRate" } }
    buffers: { type: array, items: { $ref: "#/Stage" } }
    upstream: { type: array, items: { $ref: "#/Stage" }, description: The kernel's buffers and the shared memory }
    first_to_lose: { oneOf: [{ $ref: "#/Stage" }, { type: "null" }] }
    notes: { type: array, items: { type: string } }

SourceRate:
  type: object
  required: [name, buffer, basis, mib_per_s, missing]
  properties:
    name: { type: string }
    buffer: { type: integer }
    basis: { type: string }
    mib_per_s: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }

Stage:
  type: object
  required: [layer, mib, basis, mib_per_s, seconds_kept, seconds_needed, headroom, missing]
  properties:
    layer: { enum: [kernel, shared-memory, central] }
    index: { type: integer }
    policy: { enum: [ring, discard] }
    mib: { type: number }
    basis: { type: string }
    seconds_before_trigger: { type: [number, "null"] }
    mib_per_s: { type: [number, "null"] }
    seconds_kept: { type: [number, "null"] }
    seconds_needed: { type: [number, "null"] }
    headroom: { type: [number, "null"] }
    missing: { $ref: "common.yaml#/Missing" }
