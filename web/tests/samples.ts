// Small files of several kinds.

export const EXAMPLE = "../examples/scroll.perfetto-trace";

export const DUMP = [
  "** Graphics info for pid 77 [com.example.owl] **",
  "Stats since: 1000ns",
  "Total frames rendered: 200",
  "Janky frames: 9 (4.50%)",
  "90th percentile: 21ms",
].join("\r\n");

export const BENCHMARK = JSON.stringify({
  benchmarks: [
    {
      name: "start",
      className: "Feed",
      metrics: { timeToInitialDisplayMs: { runs: [410, 420, 405] } },
      sampledMetrics: {},
    },
  ],
});

const column = (name: string): string => `<col><mnemonic>${name}</mnemonic></col>`;
const delay = (second: number): string =>
  `<row><start-time>${second}000000000</start-time><duration>120000000</duration><hang-type>Brief Unresponsiveness</hang-type></row>`;

/** An Instruments export of two delays that are too short to be hangs. */
export const SHORT_DELAYS = `<?xml version="1.0"?><trace-query-result><node><schema name="potential-hangs">${["start", "duration", "hang-type"].map(column).join("")}</schema>${delay(1)}${delay(2)}</node></trace-query-result>`;
