import type { Metric } from "@api";
import type { Measured } from "../data/measured";
import { number, tiny } from "../text/format";
import { text } from "../text/messages";
import { catalog } from "../text/catalog";

interface Unit {
  label: string;
  /** How many of the registry's unit make one. */
  size: number;
}

const SCALED: Record<string, Unit> = {
  B: { label: "MiB", size: 1024 ** 2 },
  "B/s": { label: "KiB/s", size: 1024 },
  kHz: { label: "MHz", size: 1000 },
};
const BARE = ["count", "state", "level", "bool", "native", "score"];

/** As people read it. */
export function unitOf({ id, unit }: Pick<Metric, "id" | "unit">): Unit {
  if (unit === "1/s" && id.includes("fps")) return { label: "FPS", size: 1 };
  const label = BARE.includes(unit) ? "" : unit.replace(/^1\//, "/").replace(/^%.*/, "%");
  return SCALED[unit] ?? { label, size: 1 };
}

/** The unit in full, for a heading. */
export const unitName = (metric: Metric): string =>
  text.metric.units[metric.unit] ?? (unitOf(metric).label || metric.unit);

/** Without its unit. */
export function amount(metric: Metric, value: number): string {
  const scaled = value / unitOf(metric).size;
  const size = Math.abs(scaled);
  if (size > 0 && size < 0.005) return tiny(scaled);
  const whole = size === 0 || size >= 1000 || (Number.isInteger(scaled) && BARE.includes(metric.unit));
  return number(scaled, whole ? 0 : size < 1 ? 2 : 1);
}

/** With its unit, or else why there is none. */
export function valueText(metric: Metric, value: Measured): string {
  if (typeof value !== "number") return catalog.reason(value.missing);
  const { label } = unitOf(metric);
  return amount(metric, value) + (/^[A-Za-z°]/.test(label) ? `\u00a0${label}` : label);
}
