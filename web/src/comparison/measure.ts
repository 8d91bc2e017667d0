import type { Measure, Verdict } from "@api";
import { unitOf } from "../recording/units";
import { number } from "../text/format";
import { language } from "../text/language";

export const TONES: Record<Verdict, string> = {
  better: "good",
  worse: "bad",
  same: "",
  inconclusive: "caution",
};

export const titleOf = (measure: Measure): string =>
  (language === "zh" && measure.title_zh) || measure.title || measure.id;

/** To about three digits. */
export function digits(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < 0.01) return value.toPrecision(1);
  return number(value, size >= 100 || Number.isInteger(value) ? 0 : size >= 10 ? 1 : 2);
}

export const amountOf = (measure: Measure, value: number): string => digits(value / unitOf(measure).size);

export const signed = (measure: Measure, value: number): string =>
  `${value > 0 ? "+" : value < 0 ? "−" : ""}${amountOf(measure, Math.abs(value))}`;

export function withUnit(measure: Measure, value: number): string {
  const { label } = unitOf(measure);
  return amountOf(measure, value) + (/^[A-Za-z°]/.test(label) ? `\u00a0${label}` : label);
}
