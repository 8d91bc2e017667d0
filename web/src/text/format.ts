// Numbers with their units. Times come in microseconds.
import { language } from "./language";

const formats = new Map<number, Intl.NumberFormat>();

export function number(value: number, decimals = 0): string {
  const format =
    formats.get(decimals) ??
    new Intl.NumberFormat("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
  formats.set(decimals, format);
  return format.format(value);
}

/** Of a value too small for two decimals. What rounding has left over is 0, and nothing gets an exponent. */
export function tiny(value: number): string {
  const size = Math.abs(value);
  return size < 1e-9 ? "0" : size < 1e-4 ? "≈\u00a00" : number(value, -Math.floor(Math.log10(size)));
}

const compactFormat = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 4 });
/** For an axis: 2.5K. */
export const compact = (value: number): string => compactFormat.format(Math.abs(value) < 1e-9 ? 0 : value);

const unit = (value: string, name: string): string => `${value}\u00a0${name}`;

export function duration(micros: number): string {
  const size = Math.abs(micros);
  if (size < 1) return unit("<1", "µs");
  if (size < 100) return unit(number(micros), "µs");
  if (size < 999_500) return unit(number(micros / 1000, size < 1000 ? 2 : size < 99_950 ? 1 : 0), "ms");
  return unit(number(micros / 1_000_000, size < 9_995_000 ? 2 : 1), "s");
}

export const seconds = (micros: number, decimals = 3): string =>
  unit(number(micros / 1_000_000, decimals), "s");
export const milliseconds = (micros: number, decimals = 0): string =>
  unit(number(micros / 1000, decimals), "ms");
export const megahertz = (mhz: number): string => unit(number(mhz), "MHz");

export function percent(fraction: number): string {
  if (fraction > 0 && fraction < 0.001) return "<0.1%";
  return `${number(fraction * 100, fraction > 0 && fraction < 0.0995 ? 1 : 0)}%`;
}

/** Rounded down, as in the terminal: never 100 while a second is missing. */
export const coveredPercent = (fraction: number): number => Math.floor(fraction * 100 + 1e-9);

/** Seconds as on a stopwatch: 1:05 until that second is over, or 2:01:05.3. */
export function clock(time: number, decimals = 0): string {
  const [whole = "0", fraction] = Math.max(0, decimals === 0 ? Math.floor(time + 1e-6) : time)
    .toFixed(decimals)
    .split(".");
  const total = Number(whole);
  const two = (part: number): string => String(Math.floor(part) % 60).padStart(2, "0");
  const lead = total < 3600 ? Math.floor(total / 60) : `${Math.floor(total / 3600)}:${two(total / 60)}`;
  return `${lead}:${two(total)}${fraction ? `.${fraction}` : ""}`;
}

const dates = new Intl.DateTimeFormat(language, {
  dateStyle: "medium",
  timeStyle: "short",
  hourCycle: "h23",
});
export const date = (unixMs: number): string => dates.format(unixMs);

export function bytes(count: number): string {
  if (count < 1024) return unit(number(count), "B");
  return count < 1024 ** 2 ? unit(number(count / 1024, 1), "KiB") : unit(number(count / 1024 ** 2, 1), "MiB");
}

/** Sorted integers, as in "0–3, 6". */
export function ranges(values: number[]): string {
  const firsts = values.filter((value) => !values.includes(value - 1));
  const lasts = values.filter((value) => !values.includes(value + 1));
  return firsts.map((first, i) => (first === lasts[i] ? `${first}` : `${first}–${lasts[i]}`)).join(", ");
}

/** A name that has no title, such as that of a benchmark's own metric. */
export const spaced = (id: string): string =>
  id.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());
