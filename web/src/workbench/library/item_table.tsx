import type { Item } from "@api";
import { useState } from "preact/hooks";
import { link } from "../../browser/address";
import { Icon } from "../../components/icon";
import { type Column, Table } from "../../components/table";
import { Figure } from "../../recording/statistics";
import { clock, date, number } from "../../text/format";
import { measured } from "../../data/measured";
import { text } from "../../text/messages";
import { productOf } from "../../text/names";
import { ItemTools } from "./item_tools";
import { itemLink } from "./items";
import { tagName } from "./tags";

const words = text.library;
const PAGE = 50;

/** A tag leads to all that have it: in the library, unless `tagLink` says where. */
export function ItemTags({
  item,
  tagLink = (tag) => link(["library"], { tag }),
}: {
  item: Item;
  tagLink?: (tag: string) => string;
}) {
  const partial = item.state === "finished" && !item.complete;
  return (
    <>
      {item.state !== "finished" && <span class="tag bad">{words.states[item.state]}</span>}
      {partial && <span class="tag caution">{words.states.partial}</span>}
      {item.simulated && <span class="tag caution">{text.record.simulated}</span>}
      {item.tags.map((tag) => (
        <a key={tag} class="tag" href={tagLink(tag)}>
          {tagName(tag)}
        </a>
      ))}
    </>
  );
}

/** A file's name has no spaces, and would else be broken in the middle of a word. */
const breakable = (name: string) => name.split(/(?<=[_.])/).flatMap((part, i) => [part, <wbr key={i} />]);

function Name({ item }: { item: Item }) {
  return (
    <div class={`item-name ${item.kind}`}>
      <span role="img" aria-label={words.kind[item.kind]} title={words.kind[item.kind]}>
        <Icon name={item.kind === "trace" ? "timeline" : "record"} />
      </span>
      <div>
        <p class="row">
          <a href={itemLink(item.id)}>{breakable(item.name)}</a>
          <ItemTags item={item} />
        </p>
        {item.notes && <small class="notes">{item.notes}</small>}
      </div>
    </div>
  );
}

const headline = (title: string, name: string, decimals: number, unit = ""): Column<Item> => ({
  title,
  numeric: true,
  cell: (item) => (
    <Figure value={measured(item.headline, name)} show={(value) => number(value, decimals) + unit} />
  ),
});

const COLUMNS: Column<Item>[] = [
  { title: words.name, cell: (item) => <Name item={item} /> },
  {
    title: words.appAndBuild,
    cell: (item) => (
      <span class="clipped" title={item.app}>
        {item.app}
        <small class="clipped">{item.build && words.build(item.build)}</small>
      </span>
    ),
  },
  {
    title: words.device,
    cell: (item) => (
      <span class="clipped" title={item.device}>
        {productOf(item.device) ?? item.device}
      </span>
    ),
  },
  { title: words.date, cell: (item) => <span class="clipped muted">{date(item.date_ms)}</span> },
  {
    title: words.length,
    numeric: true,
    cell: (item) => item.state !== "running" && item.duration > 0 && clock(Math.max(1, item.duration)),
  },
  headline("FPS", "fps", 1),
  headline(text.frames.verdicts.late, "late", 0),
  headline(text.numbers.jank, "jank", 0),
  headline("P99", "frame_time_p99_ms", 1, "\u00a0ms"),
  { title: <span class="unseen">{words.actions}</span>, cell: (item) => <ItemTools item={item} inRow /> },
];

export function ItemTable({ items, label }: { items: Item[]; label: string }) {
  const [count, setCount] = useState(PAGE);
  return (
    <div class="items">
      <Table label={label} columns={COLUMNS} rows={items.slice(0, count)} keyOf={(item) => item.id} />
      {items.length > count && (
        <div class="more">
          <button class="button" onClick={() => setCount(count + PAGE)}>
            {text.showMore(Math.min(PAGE, items.length - count))}
          </button>
          <span>{text.shown(count, items.length)}</span>
        </div>
      )}
    </div>
  );
}
