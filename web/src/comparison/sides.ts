export type Side = "before" | "after";
export const SIDES: Side[] = ["before", "after"];
