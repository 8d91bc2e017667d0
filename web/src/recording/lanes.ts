import type { Metric, Series } from "@api";
import { sum } from "../data/lists";
import { byGroup, groupName, isFps, titleOf } from "./metric";
import type { Samples } from "./samples";
import { unitName } from "./units";

export interface Line {
  metric: Metric;
  series: Series;
  label: string;
  /** A colour token. */
  color: string;
}

/** Lines that share an axis, so also a unit and a scope. */
export interface Lane {
  key: string;
  title: string;
  /** The first line's. */
  metric: Metric;
  lines: Line[];
}

const COLORS = ["line", "ui", "render", "cpu", "runtime", "display", "wait", "unknown"];
const FIRST_COLOR: Record<string, number> = { cpu: 1, gpu: 2, memory: 3, network: 4, battery: 2, thermal: 6 };
const MOST_INSTANCES = 32;

/** What a tester looks at first. Frame times and janks have a chart of their own. */
export function firstCharts(metrics: Metric[]): string[] {
  const traffic = metrics.filter(({ id }) => /\.network\.(receive|send)_rate$/.test(id));
  const ownTraffic = traffic.filter((metric) => metric.scope === "app");
  const wanted = (metric: Metric): boolean =>
    metric.group === "frames" ? isFps(metric.id) : metric.headline || metric.id.endsWith("utilization");
  const first = [...new Set([...metrics.filter(wanted), ...(ownTraffic.length > 0 ? ownTraffic : traffic)])];
  return (first.length > 0 ? first : metrics.slice(0, COLORS.length)).map((metric) => metric.id);
}

/** In their own order where they fit one lane; else the busiest of the whole recording first. */
function instancesOf(metric: Metric, samples: Samples, whole: Samples): Series[] {
  const all = samples.series.filter((series) => series.metric === metric.id);
  if (all.length <= COLORS.length) return all;
  const loads = new Map(whole.series.map(({ key, mean }) => [key, sum(mean, (value) => value ?? 0)]));
  return all.sort((a, b) => (loads.get(b.key) ?? 0) - (loads.get(a.key) ?? 0)).slice(0, MOST_INSTANCES);
}

export function lanesOf(metrics: Metric[], samples: Samples, whole: Samples): Lane[] {
  const lanes: Lane[] = [];
  for (const metric of byGroup(metrics).flatMap(([, members]) => members)) {
    const kind = metric.instances ? metric.id : [metric.group, unitName(metric), metric.scope].join();
    for (const series of instancesOf(metric, samples, whole)) {
      let lane = lanes.find(({ key, lines }) => key.startsWith(`${kind}#`) && lines.length < COLORS.length);
      const title = metric.instances ? titleOf(metric) : groupName(metric.group);
      if (!lane) lanes.push((lane = { key: `${kind}#${series.key}`, title, metric, lines: [] }));
      const color = COLORS[((FIRST_COLOR[metric.group] ?? 0) + lane.lines.length) % COLORS.length] ?? "line";
      lane.lines.push({ metric, series, color, label: series.instance ?? titleOf(metric) });
    }
  }
  return lanes;
}
