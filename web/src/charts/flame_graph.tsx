import type { Stack } from "@api";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { length, sum } from "../data/lists";
import type { Span } from "../data/model";
import { bytes, percent } from "../text/format";
import { text } from "../text/messages";
import { moveByKey, type Place } from "./rows";

/** Its span is in weight, not time. */
interface Call extends Span {
  name: string;
}

// As a share of the width. Narrower calls appear on zooming in.
const NARROWEST = 0.01;
const TRUNK_SHARE = 0.9;
const CALLERS_IN_SIGHT = 4;

const weightOf = (stack: Stack): number => stack.samples ?? stack.bytes ?? 0;

/** Merges the stacks' common callers. Row 0 stands for all of them. */
function flameRows(stacks: Stack[]): Call[][] {
  const weigh = (group: Stack[]): number => sum(group, weightOf);
  const rows: Call[][] = [];
  let level = [{ name: text.flame.all, start: 0, group: stacks }];
  for (let depth = 0; level.length > 0; depth++) {
    rows.push(level.map(({ name, start, group }) => ({ name, start, end: start + weigh(group) })));
    level = level.flatMap(({ start, group }) => {
      const callees = new Map<string, Stack[]>();
      for (const stack of group) {
        const name = stack.functions[depth];
        if (name !== undefined && !callees.get(name)?.push(stack)) callees.set(name, [stack]);
      }
      let next = start;
      return [...callees]
        .sort(([, a], [, b]) => weigh(b) - weigh(a))
        .map(([name, members]) => {
          const callee = { name: name || text.flame.unnamed, start: next, group: members };
          next += weigh(members);
          return callee;
        });
    });
  }
  return rows;
}

export function FlameGraph({ stacks }: { stacks: Stack[] }) {
  const element = useRef<HTMLDivElement>(null);
  const all = useMemo(() => flameRows(stacks), [stacks]);
  const total = sum(stacks, weightOf);
  const [view, setView] = useState<Span>({ start: 0, end: total });
  const [focused, setFocused] = useState<Call | null>(null);
  const [hovered, setHovered] = useState<Call | null>(null);

  const shown = (call: Call): Span => ({
    start: Math.max(call.start, view.start),
    end: Math.min(call.end, view.end),
  });
  const rows = all
    .map((row) => row.filter((call) => length(shown(call)) > length(view) * NARROWEST))
    .filter((row) => row.length > 0);
  const tabStop = focused && rows.some((row) => row.includes(focused)) ? focused : rows[0]?.[0];
  const describe = (call: Call): string =>
    `${call.name}: ${(stacks[0]?.samples === undefined ? bytes : text.flame.samples)(length(call))}, ${percent(length(call) / total)}`;

  // Dozens of framework calls that nearly all stacks share come first, so start near where they end.
  useLayoutEffect(() => {
    const trunk = all.findLastIndex((row) => row.some((call) => length(call) > total * TRUNK_SHARE));
    const box = element.current;
    if (box)
      box.scrollTop = Math.max(0, trunk - CALLERS_IN_SIGHT) * (box.firstElementChild?.clientHeight ?? 0);
  }, [all, total]);

  function onKey(event: KeyboardEvent, from: Place): void {
    const to = moveByKey(rows, from, event.key);
    if (!to) return;
    event.preventDefault();
    (element.current?.children[to.row]?.children[to.column] as HTMLElement | undefined)?.focus();
  }

  const described = hovered ?? focused;
  return (
    <figure class="flame">
      <div ref={element} class="flame-rows" role="group" aria-label={text.flame.label}>
        {rows.map((calls, row) => (
          <div key={row}>
            {calls.map((call, column) => (
              <button
                key={call.start}
                tabIndex={call === tabStop ? 0 : -1}
                aria-label={describe(call)}
                style={{
                  left: `${((shown(call).start - view.start) / length(view)) * 100}%`,
                  width: `${(length(shown(call)) / length(view)) * 100}%`,
                  "--heat": `${Math.round(14 + 36 * Math.sqrt(length(call) / total))}%`,
                }}
                onClick={() => setView(call)}
                onFocus={() => setFocused(call)}
                onPointerEnter={() => setHovered(call)}
                onPointerLeave={() => setHovered(null)}
                onKeyDown={(event) => onKey(event, { row, column })}
              >
                {call.name}
              </button>
            ))}
          </div>
        ))}
      </div>
      <figcaption>{described ? describe(described) : text.flame.hint}</figcaption>
    </figure>
  );
}
