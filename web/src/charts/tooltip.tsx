import { useLayoutEffect, useRef } from "preact/hooks";
import { clamp } from "../data/lists";
import type { Point } from "./plot";

export interface Tip {
  title: string;
  lines: string[];
  /** A colour token. */
  color?: string;
}

const GAP = 14;

/** Stands beside `at`, a point in its parent, and inside the window. Screen readers read out its changes. */
export function Tooltip({ tip, at }: { tip: Tip | undefined; at: Point }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = ref.current;
    const parent = box?.parentElement?.parentElement?.getBoundingClientRect();
    if (!box || !parent) return;
    const [x, y] = [parent.left + at.x, parent.top + at.y];
    const left = x + GAP + box.offsetWidth < parent.right ? x + GAP : x - GAP - box.offsetWidth;
    const top = y + GAP + box.offsetHeight < innerHeight ? y + GAP : y - GAP - box.offsetHeight;
    box.style.left = `${clamp(left, 4, innerWidth - box.offsetWidth - 4)}px`;
    box.style.top = `${top}px`;
  });
  return (
    <div role="status">
      {tip && (
        <div ref={ref} class="tooltip">
          <strong>
            {tip.color && <i class="swatch" style={{ background: `var(--${tip.color})` }} />}
            {tip.title}
          </strong>
          {tip.lines.filter(Boolean).map((line) => (
            <div key={line}>{line}</div>
          ))}
        </div>
      )}
    </div>
  );
}
