# The data inside an offline page. There each text that has a Chinese form is {"$": PLACE}, a place in `words`.

Report:
  type: object
  required: [words, version, catalog, page]
  properties:
    words: { type: array, items: { type: array, prefixItems: [{ type: string }, { type: string }], minItems: 2, maxItems: 2 }, description: English and Chinese }
    version: { type: string }
    catalog: { $ref: "common.yaml#/Catalog" }
    page: { $ref: "#/ReportPage" }

ReportPage:
  oneOf:
    - $ref: "trace.yaml#/TraceResult"
    - $ref: "#/TesterReport"
    - $ref: "#/ComparisonReport"

TesterReport:
  description: "`analyze RECORDING --html`"
  allOf: [{ $ref: "gates.yaml#/Judged" }]
  type: object
  required: [result, recording, series, frames, metrics, screenshots]
  properties:
    result: { $ref: "result.yaml#/Result" }
    recording: { $ref: "recording.yaml#/Recording" }
    series: { $ref: "recording.yaml#/SeriesRange" }
    frames: { $ref: "recording.yaml#/Frames" }
    metrics: { type: array, items: { $ref: "recording.yaml#/Metric" } }
    screenshots: { type: object, additionalProperties: { type: string }, description: "Data URLs by attachment id, for those at the janks" }

ComparisonReport:
  description: "`compare --html`"
  type: object
  required: [comparison]
  properties:
    comparison: { $ref: "gates.yaml#/Comparison" }
