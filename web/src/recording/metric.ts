import type { Metric } from "@api";
import { language } from "../text/language";
import { text } from "../text/messages";

const worded = (metric: Metric, field: "title" | "tells" | "cannot_tell"): string =>
  (language === "zh" && metric[`${field}_zh`]) || metric[field];

export const titleOf = (metric: Metric): string => worded(metric, "title");
export const tells = (metric: Metric): string => worded(metric, "tells");
export const cannotTell = (metric: Metric): string => worded(metric, "cannot_tell");
export const isFps = (id: string): boolean => id.endsWith(".frame.fps");
export const platformOf = (metric: Metric): string => metric.id.split(".")[0] ?? "";
export const scopeName = (metric: Metric): string => text.metric.scopes[metric.scope] ?? metric.scope;
export const groupName = (group: string): string => text.metric.groups[group] ?? group;

/** Each word of the query must be in one of the texts. Chinese is typed without spaces, so there they do not count. */
export function mentions(texts: (string | undefined)[], query: string): boolean {
  const about = texts.map((each) => each?.toLowerCase().replace(/\s+/g, "")).join(" ");
  const words = query.toLowerCase().match(/\p{Script=Han}+|[^\s\p{Script=Han}]+/gu) ?? [];
  return words.every((word) => about.includes(word));
}

export const matches = (metric: Metric, query: string): boolean =>
  mentions([metric.id, metric.title, metric.title_zh, tells(metric), groupName(metric.group)], query);

/** In the order of the charts. */
export function byGroup(metrics: Metric[]): [group: string, members: Metric[]][] {
  const groups = new Set([...Object.keys(text.metric.groups), ...metrics.map((metric) => metric.group)]);
  return [...groups]
    .map((group): [string, Metric[]] => [group, metrics.filter((metric) => metric.group === group)])
    .filter(([, members]) => members.length > 0);
}
