import type { Missing } from "@api";

/** A number, or the id of the reason why there is none. */
export type Measured = number | { missing: string };

export const NOT_RECORDED: Measured = { missing: "not-recorded" };

/** One of the numbers of an object that the program sent. */
export function measured(numbers: { missing?: Missing } | undefined, name: string): Measured {
  const value = (numbers as Record<string, unknown> | undefined)?.[name];
  if (typeof value === "number") return value;
  const reason = numbers?.missing?.[name];
  return reason ? { missing: reason } : NOT_RECORDED;
}
