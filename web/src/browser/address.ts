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
export function linkWith(changes: Params): string {
  const { path, params } = parse(location.hash);
  return link(path, { ...params, ...changes });
}

export const setParams = (changes: Params, how?: "replace"): void => go(linkWith(changes), how);

/** One parameter as a piece of state, which a change replaces in the history. Empty if it is not there. */
export function useParam(name: string): [string, (value: string) => void] {
  return [useAddress().params[name] ?? "", (value) => setParams({ [name]: value }, "replace")];
}

export function useAddress(): Address {
  const hash = useStore(fragment);
  return useMemo(() => parse(hash), [hash]);
}
