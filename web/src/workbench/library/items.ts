import type { Item, Items } from "@api";
import { link, type Params } from "../../browser/address";
import { type Load, useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { text } from "../../text/messages";
import { apiUrl, get, send } from "../api";
import { libraryVersion } from "../events";
import { tell, tellFailure } from "../toasts";

const TYPING_MS = 120;

export const itemLink = (id: string, params?: Params): string => link(["library", id], params);
export const itemUrl = (id: string, route: string, params?: Params): string =>
  apiUrl(["library", id, route], params);

export function useItems(query: string, kind?: string, tag?: string): Load<Item[]> {
  return useLoad(
    async (signal) => (await get<Items>(apiUrl(["library"], { q: query, kind, tag }), signal)).items,
    [query, kind, tag, useStore(libraryVersion)],
    query ? TYPING_MS : 0,
  );
}

export const restore = (id: string): Promise<unknown> => send("POST", itemUrl(id, "restore"));

export async function remove({ id, name }: Item): Promise<void> {
  await send("DELETE", apiUrl(["library", id]));
  const run = (): void => void restore(id).catch(tellFailure);
  tell({ title: text.library.deleted(name), action: { label: text.library.undo, run } });
}
