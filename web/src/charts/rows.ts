import { best, distance, middle } from "../data/lists";
import type { Span } from "../data/model";

export interface Place {
  row: number;
  column: number;
}

/** Where an arrow key leads among rows of spans, none of them empty. Null for any other key. */
export function moveByKey(rows: Span[][], from: Place, key: string): Place | null {
  const current = rows[from.row]?.[from.column];
  if (!current) return null;
  if (key === "ArrowLeft" || key === "ArrowRight") {
    const column = from.column + (key === "ArrowLeft" ? -1 : 1);
    return rows[from.row]?.[column] ? { row: from.row, column } : from;
  }
  if (key !== "ArrowUp" && key !== "ArrowDown") return null;
  const row = from.row + (key === "ArrowUp" ? -1 : 1);
  const spans = rows[row] ?? [];
  const nearest = best(spans, (span) => -distance(span, middle(current)));
  return nearest ? { row, column: spans.indexOf(nearest) } : from;
}
