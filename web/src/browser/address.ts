// What is open lives in the URL's fragment, as #/page/id?name=value, so that links and Back work. A report,
// which has one page, leaves the path out.
import { useMemo } from "preact/hooks";
import { createStore, useStore } from "./store";

export type Params = Record<string, string | number | undefined>;

export interface Address {
  path: string[];
  params: Record<string, string | undefined>;
}

const fragment = createStore(location.hash);
addEventListener("hashchange", () => fragment.set(location.hash));

function decode(part: string): string {
  try {
    return decodeURIComponent(part);
  } catch {
    return part;
  }
}

function parse(hash: string): Address {
  const [, path = "", query = ""] = /^#?(\/[^?]*)?\??(.*)$/s.exec(hash) ?? [];
  return {
    path: path.split("/").filter(Boolean).map(decode),
    params: Object.fromEntries(new URLSearchParams(query)),
  };
}

export function queryOf(params: Params): string {
  const given = Object.entries(params).filter(([, value]) => value !== undefined && value !== "");
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
}

/** For an `href`. */
export function link(path: string[], params: Params = {}): string {
  const place = path.map((part) => `/${encodeURIComponent(part)}`).join("");
  return `#${[place, queryOf(params)].filter(Boolean).join("?")}`;
}

export function go(href: string, how?: "replace"): void {
  if (how === "replace") history.replaceState(null, "", href);
  else history.pushState(null, "", href);
  fragment.set(location.hash);
}

/** Keeps the path and the other parameters. */
export function setParams(changes: Params, how?: "replace"): void {
  const { path, params } = parse(location.hash);
  go(link(path, { ...params, ...changes }), how);
}

export function useAddress(): Address {
  const hash = useStore(fragment);
  return useMemo(() => parse(hash), [hash]);
}
