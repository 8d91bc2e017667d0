import { IconButton } from "../components/icon";
import { text } from "../text/messages";
import type { ValueScale } from "./scale";
import type { Zoom } from "./zoom";

export function ZoomButtons({ zoom }: { zoom: Zoom }) {
  return (
    <div class="joined">
      <IconButton icon="plus" label={text.zoom.in} onClick={() => zoom.scale(0.5)} />
      <IconButton icon="minus" label={text.zoom.out} disabled={!zoom.zoomed} onClick={() => zoom.scale(2)} />
      <IconButton icon="fit" label={text.zoom.reset} disabled={!zoom.zoomed} onClick={zoom.reset} />
    </div>
  );
}

export function ValueAxis({ scale }: { scale: ValueScale }) {
  return (
    <div class="value-axis" aria-hidden="true">
      {scale.ticks.map(({ y, label }) => (
        <span key={y} style={{ top: y }}>
          {label}
        </span>
      ))}
    </div>
  );
}

export interface LegendEntry {
  label: string;
  color: string;
  shape?: "line" | "band" | "hatched" | "arrow" | "pointer" | "outline";
}

/** The keys take the hint's place while the plot has the keyboard. */
export function Legend({ entries, hint, keys }: { entries: LegendEntry[]; hint: string; keys: string }) {
  return (
    <div class="legend">
      <ul>
        {entries.map(({ label, color, shape }) => (
          <li key={label}>
            <i class={`swatch ${shape ?? ""}`} style={{ "--family": `var(--${color})` }} />
            {label}
          </li>
        ))}
      </ul>
      <span class="pointer-hint">{hint}</span>
      <span class="keys-hint">{keys}</span>
    </div>
  );
}
