import type { Item } from "@api";

import { linkWith, setParams, useParam } from "../../browser/address";
import { SearchBox } from "../../components/fields";
import { Section } from "../../components/section";
import { type Column, Table } from "../../components/table";
import { date } from "../../text/format";
import { text } from "../../text/messages";
import { productOf } from "../../text/names";
import { ItemTags } from "../library/item_table";
import { useItems } from "../library/items";
import { Empty, Loaded } from "../states";
import { type Side, SIDES } from "../../comparison/sides";
import { TagFilter } from "../library/tags";
import { Icon } from "../../components/icon";

const words = text.compare;
export type Chosen = Record<Side, string[]>;

function choose(chosen: Chosen, side: Side, items: Item[], wanted: boolean): void {
  const ids = items.map((item) => item.id);
  const rest = chosen[side].filter((id) => !ids.includes(id));
  setParams({ [side]: (wanted ? [...rest, ...ids] : rest).join(","), choose: "1" }, "replace");
}

function columnsOf(chosen: Chosen, items: Item[]): Column<Item>[] {
  const box = (side: Side, some: Item[], label: string) => (
    <input
      type="checkbox"
      aria-label={label}
      checked={some.every((item) => chosen[side].includes(item.id))}
      onChange={(event) => choose(chosen, side, some, event.currentTarget.checked)}
    />
  );
  return [
    {
      title: text.library.name,
      cell: (item) => (
        <span class="row">
          <strong>{item.name}</strong>
          <ItemTags item={item} tagLink={(tag) => linkWith({ tag })} />
        </span>
      ),
    },
    { title: text.library.appAndBuild, cell: (item) => `${item.app} ${item.build}` },
    { title: text.library.device, cell: (item) => productOf(item.device) ?? item.device },
    { title: text.library.date, cell: (item) => <span class="muted side-key">{date(item.date_ms)}</span> },
    ...SIDES.map((side) => ({
      title: (
        <span class="side-key">
          {box(side, items, words.chooseAll(words.sides[side]))} {words.sides[side]}
        </span>
      ),
      cell: (item: Item) => box(side, [item], `${words.sides[side]}: ${item.name}`),
    })),
  ];
}

/** Chosen runs that were deleted have no row in which to untick them. */
export function GoneRuns({ chosen }: { chosen: Chosen }) {
  const items = useItems("").value;
  const exists = (id: string): boolean => items?.some((item) => item.id === id) ?? true;
  const gone = new Set(SIDES.flatMap((side) => chosen[side]).filter((id) => !exists(id)));
  if (gone.size === 0) return null;
  const untick = (): void =>
    setParams(Object.fromEntries(SIDES.map((side) => [side, chosen[side].filter(exists).join(",")])));
  return (
    <div class="banner with-action" role="status">
      <Icon name="warning" />
      <strong>{words.gone(gone.size)}</strong>
      <button class="button" onClick={untick}>
        {words.untick}
      </button>
    </div>
  );
}

const MOST_ROWS = 100;

export function RunPicker({ chosen }: { chosen: Chosen }) {
  const [[query, setQuery], [tag, setTag]] = [useParam("q"), useParam("tag")];
  const load = useItems(query, undefined, tag);
  const tools = (
    <>
      <TagFilter value={tag} onChange={setTag} />
      <SearchBox label={text.library.search} value={query} onChange={setQuery} />
    </>
  );
  return (
    <Section title={words.choose} caption={words.chooseCaption} tools={tools}>
      <Loaded load={load}>
        {(all) => {
          const items = all.filter((item) => item.state !== "running").slice(0, MOST_ROWS);
          if (items.length === 0 && (query || tag))
            return <Empty icon="search" title={text.library.noMatch} body={text.library.noMatchBody} />;
          if (items.length === 0) return <Empty icon="compare" title={words.empty} body={words.emptyBody} />;
          return (
            <div class="run-picker">
              <Table
                label={words.choose}
                columns={columnsOf(chosen, items)}
                rows={items}
                keyOf={(item) => item.id}
              />
            </div>
          );
        }}
      </Loaded>
    </Section>
  );
}
