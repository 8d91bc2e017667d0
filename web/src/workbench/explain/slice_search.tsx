import type { Match, Matches } from "@api";
import { useEffect } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { SearchBox } from "../../components/fields";
import { IconButton } from "../../components/icon";
import { text } from "../../text/messages";
import { get } from "../api";
import { itemUrl } from "../library/items";
import { setParams, useParam } from "../../browser/address";

const words = text.explain;
const TYPING_MS = 250;

/** Steps through the slices with a text in their name, the longest first. */
export function SliceSearch({ id, onShow }: { id: string; onShow: (match: Match | undefined) => void }) {
  const [query] = useParam("q");
  const [place, setPlace] = useParam("match");
  const index = Number(place) || 0;
  const q = query.trim();
  const { value, error } = useLoad(
    async (signal) =>
      q ? get<Matches>(itemUrl(id, "search", { q, order: "longest", limit: 1000 }), signal) : null,
    [id, q],
    TYPING_MS,
  );
  const matches = value?.matches ?? [];
  function show(next: number): void {
    const wrapped = (next + matches.length) % matches.length || 0;
    setPlace(wrapped > 0 ? String(wrapped) : "");
    onShow(matches[wrapped]);
  }
  useEffect(() => void (value !== undefined && show(index)), [value]);
  function submit(event: Event): void {
    event.preventDefault();
    show(index + 1);
  }
  return (
    <form class="slice-search" role="search" onSubmit={submit}>
      <span class="place" role="status">
        {error?.message}
        {value &&
          (matches.length > 0 ? words.longestFirst(text.shown(index + 1, value.total)) : words.noSlice)}
      </span>
      <SearchBox
        label={words.search}
        value={query}
        onChange={(next) => setParams({ q: next, match: undefined }, "replace")}
      />
      {matches.length > 1 && (
        <div class="joined">
          <IconButton icon="left" label={words.previousMatch} onClick={() => show(index - 1)} />
          <IconButton icon="right" label={words.nextMatch} onClick={() => show(index + 1)} />
        </div>
      )}
    </form>
  );
}
