import type { Measure, Verdict } from "@api";
import { unitOf } from "../recording/units";
import { number, spaced, tiny } from "../text/format";
import { language } from "../text/language";

export const TONES: Record<Verdict, string> = {
  better: "good",
  worse: "bad",
  same: "",
  inconclusive: "caution",
};

export const titleOf = (measure: Measure): string =>
  (language === "zh" && measure.title_zh) || measure.title || spaced(measure.id);

/** To about three digits. */
export function digits(value: number): string {
  const size = Math.abs(value);
  if (size > 0 && size < 0.01) return tiny(value);
  return number(value, size >= 100 || Number.isInteger(value) ? 0 : size >= 10 ? 1 : 2);
}

export const amountOf = (measure: Measure, value: number): string => digits(value / unitOf(measure).size);

export const signed = (measure: Measure, value: number): string => {
  const amount = amountOf(measure, Math.abs(value));
  return /[1-9]/.test(amount) ? `${value > 0 ? "+" : "−"}${amount}` : amount;
};

export function withUnit(measure: Measure, value: number): string {
  const { label } = unitOf(measure);
  return amountOf(measure, value) + (/^[A-Za-z°]/.test(label) ? `\u00a0${label}` : label);
}
