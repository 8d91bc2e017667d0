import type { Metric, Metrics } from "@api";
import { type Load, useLoad } from "../browser/load";
import { apiUrl, get } from "./api";

let known: Metric[] | undefined;

export async function fetchRegistry(): Promise<Metric[]> {
  return (known ??= (await get<Metrics>(apiUrl(["metrics"]))).metrics);
}

export const useRegistry = (): Load<Metric[]> => useLoad(fetchRegistry, []);
