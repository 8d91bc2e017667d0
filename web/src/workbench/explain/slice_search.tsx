import type { Match, Matches } from "@api";
import { useEffect, useState } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { SearchBox } from "../../components/fields";
import { IconButton } from "../../components/icon";
import { text } from "../../text/messages";
import { get } from "../api";
import { itemUrl } from "../library/items";

const words = text.explain;
const TYPING_MS = 250;

/** Steps through the slices with a text in their name, the longest first. */
export function SliceSearch({ id, onShow }: { id: string; onShow: (match: Match | undefined) => void }) {
  const [query, setQuery] = useState("");
  const [index, setIndex] = useState(0);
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
    setIndex(wrapped);
    onShow(matches[wrapped]);
  }
  useEffect(() => show(0), [value]);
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
      <SearchBox label={words.search} value={query} onChange={setQuery} />
      {matches.length > 1 && (
        <div class="joined">
          <IconButton icon="left" label={words.previousMatch} onClick={() => show(index - 1)} />
          <IconButton icon="right" label={words.nextMatch} onClick={() => show(index + 1)} />
        </div>
      )}
    </form>
  );
}
