import { type Load, useLoad } from "../browser/load";
import type { Metric } from "../recording/metric";
import { apiUrl, get } from "./api";

let known: Metric[] | undefined;

export async function fetchRegistry(): Promise<Metric[]> {
  return (known ??= (await get<{ metrics: Metric[] }>(apiUrl(["metrics"]))).metrics);
}

export const useRegistry = (): Load<Metric[]> => useLoad(fetchRegistry, []);
