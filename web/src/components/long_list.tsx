import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { text } from "../text/messages";

interface Props<Item> {
  items: Item[];
  /** How many are shown at first. */
  first: number;
  children: (item: Item, index: number) => ComponentChildren;
}

const PAGE = 25;

export function LongList<Item>({ items, first, children }: Props<Item>) {
  const [count, setCount] = useState(first);
  const hidden = items.length - count;
  return (
    <>
      <ol class="rows">
        {items.slice(0, count).map((item, index) => (
          <li key={index}>{children(item, index)}</li>
        ))}
      </ol>
      {hidden > 0 && (
        <div class="more">
          <button class="button" onClick={() => setCount(count + PAGE)}>
            {text.showMore(Math.min(hidden, PAGE))}
          </button>
          <span>{text.shown(count, items.length)}</span>
        </div>
      )}
    </>
  );
}
