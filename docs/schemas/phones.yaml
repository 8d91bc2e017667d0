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
  required: [schema, ok, device, checks]
  properties:
    schema: { const: 1 }
    ok: { type: boolean }
    device: { oneOf: [{ $ref: "#/Phone" }, { type: "null" }] }
    checks: { type: array, items: { $ref: "#/PhoneCheck" } }

PhoneCheck:
  type: object
  required: [name, title, status, detail, problem]
  properties:
    name: { type: string, description: In English }
    title: { type: string }
    status: { enum: [ok, missing, broken] }
    detail: { type: string }
    problem: { oneOf: [{ $ref: "#/Advice" }, { type: "null" }] }
