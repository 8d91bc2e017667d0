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
