# `frameowl devices`, `apps` and `doctor`.

Phones:
  type: object
  required: [schema, devices, notes]
  properties:
    schema: { const: 1 }
    devices: { type: array, items: { $ref: "#/Phone" } }
    notes: { type: array, items: { $ref: "#/Advice" }, description: Why a platform's phones could not be looked for }

Phone:
  type: object
  required: [id, platform, name, os, state, model, connection, simulated, problem]
  properties:
    id: { type: [string, "null"] }
    platform: { type: string }
    name: { type: [string, "null"] }
    os: { type: [string, "null"] }
    state: { type: string }
    model: { type: [string, "null"] }
    connection: { type: string }
    simulated: { type: [boolean, "null"] }
    problem: { oneOf: [{ $ref: "#/Advice" }, { type: "null" }] }

Advice:
  type: object
  required: [id, cause, fix]
  properties:
    id: { type: string }
    cause: { type: string }
    fix: { type: string }

PhoneApps:
  type: object
  required: [schema, device, apps]
  properties:
    schema: { const: 1 }
    device: { $ref: "#/Phone" }
    apps: { type: array, items: { $ref: "#/PhoneApp" } }

PhoneApp:
  type: object
  required: [id, name, version, system, pid, foreground]
  properties:
    id: { type: string }
    name: { type: [string, "null"] }
    version: { type: [string, "null"] }
    system: { type: boolean }
    pid: { type: [integer, "null"] }
    foreground: { type: boolean }

Diagnosis:
  type: object
  required: [schema, ok, device, checks, measurement]
  properties:
    schema: { const: 1 }
    ok: { type: boolean }
    device: { oneOf: [{ $ref: "#/Phone" }, { type: "null" }] }
    checks: { type: array, items: { $ref: "#/PhoneCheck" } }
    measurement: { oneOf: [{ $ref: "#/PhoneMeasurement" }, { type: "null" }] }

PhoneMeasurement:
  type: object
  description: The report of `doctor --measure`
  required: [schema, ok, platform, model, os, connection, simulated, checks, costs, notes, excerpts]
  properties:
    schema: { const: 1 }
    ok: { type: boolean, description: "Some sources could be compared, and none differ" }
    platform: { type: string }
    model: { type: [string, "null"] }
    os: { type: [string, "null"] }
    connection: { type: string }
    simulated: { type: boolean }
    checks: { type: array, items: { $ref: "#/PhoneCrossCheck" } }
    costs: { type: array, items: { $ref: "#/PhoneCost" } }
    notes: { type: array, items: { type: string } }
    excerpts: { type: object, additionalProperties: { type: string }, description: What the phone answered }

PhoneCrossCheck:
  type: object
  required: [id, title, unit, agrees, readings]
  properties:
    id: { type: string }
    title: { type: string }
    unit: { type: string }
    agrees: { type: [boolean, "null"] }
    readings: { type: array, items: { $ref: "#/PhoneReading" } }

PhoneReading:
  type: object
  required: [id, source, value, missing]
  properties:
    id: { type: string }
    source: { type: string }
    value: { type: [number, "null"] }
    missing: { type: object, additionalProperties: { type: string } }

PhoneCost:
  type: object
  required: [id, title, unit, value, missing]
  properties:
    id: { type: string }
    title: { type: string }
    unit: { type: string }
    value: { type: [number, "null"] }
    missing: { type: object, additionalProperties: { type: string } }

PhoneCheck:
  type: object
  required: [name, title, status, detail, problem]
  properties:
    name: { type: string, description: In English }
    title: { type: string }
    status: { enum: [ok, missing, broken] }
    detail: { type: string }
    problem: { oneOf: [{ $ref: "#/Advice" }, { type: "null" }] }
