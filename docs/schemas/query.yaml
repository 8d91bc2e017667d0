# SQL over runs.

QueryResult:
  description: "`query --json`"
  type: object
  required: [columns, rows, cut, simulated, complete, notes]
  properties:
    schema: { type: integer }
    columns: { type: array, items: { type: string } }
    rows: { type: array, items: { type: array, items: { type: [number, string, "null"] } } }
    cut: { type: boolean, description: Rows were left out or a long text was cut. The command line never cuts }
    simulated: { type: boolean }
    complete: { type: boolean, description: "False if a file lost data, or did not record a table that was read" }
    notes: { type: array, items: { type: string } }

ItemRows:
  description: An integer that is too large for JavaScript is given in digits
  allOf: [{ $ref: "#/QueryResult" }]
  type: object
  required: [start_ns, has_timeline]
  properties:
    start_ns: { type: string }
    has_timeline: { type: boolean }

NamedQuery:
  type: object
  required: [name, sql]
  properties:
    name: { type: string }
    sql: { type: string }

Queries:
  type: object
  required: [tables, examples, saved]
  properties:
    tables:
      type: array
      items:
        type: object
        required: [name, about, columns]
        properties:
          name: { type: string }
          about: { type: string }
          columns: { type: array, items: { type: string } }
    examples: { type: array, items: { $ref: "#/NamedQuery" } }
    saved: { type: array, items: { $ref: "#/NamedQuery" } }
