import type { Distribution } from "@api";
import { useRef } from "preact/hooks";
import { useWidth } from "../charts/canvas";
import { sum } from "../data/lists";
import { percent } from "../text/format";
import { text } from "../text/messages";
import { digits } from "./measure";
import { type Side, SIDES } from "./sides";

const words = text.compare;
const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [230, 10, 204, 44, 16];
const SHARES = [0.01, 0.05, 0.1, 0.25, 0.5, 0.75, 1];

/** Each side's share of frames by their length. Heights go by the square root, so that the tail shows. */
export function DistributionChart({ distribution }: { distribution: Distribution }) {
  const holder = useRef<HTMLDivElement>(null);
  const width = Math.max(useWidth(holder), 240);
  const edges = distribution.edges_ms;
  const sharesOf = (side: Side): number[] => {
    const frames = sum(distribution[side], (count) => count) || 1;
    return distribution[side].map((count) => count / frames);
  };
  const shares = { before: sharesOf("before"), after: sharesOf("after") };
  const ceiling = SHARES.find((share) => share >= Math.max(...shares.before, ...shares.after)) ?? 1;
  const [low, high] = [(edges[0] ?? 1) / 1.2, (edges.at(-1) ?? 1) * 1.2];
  const x = (ms: number): number =>
    LEFT + (Math.log(ms / low) / Math.log(high / low)) * (width - LEFT - RIGHT);
  const y = (share: number): number => BOTTOM - Math.sqrt(share / ceiling) * (BOTTOM - TOP);
  const outline = (side: Side): string =>
    `M${x(edges[0] ?? 1)} ${BOTTOM}${shares[side].map((share, bin) => `V${y(share)}H${x(edges[bin + 1] ?? 1)}`).join("")}V${BOTTOM}`;

  const ticks: number[] = [];
  for (const ms of [1, 10, 100, 1000].flatMap((power) => [1, 1.5, 2, 3, 5, 7].map((step) => step * power))) {
    if (ms >= low && ms <= high && x(ms) - x(ticks.at(-1) ?? low / 100) > 56) ticks.push(ms);
  }
  return (
    <div ref={holder}>
      <svg
        class="drawing"
        width={width}
        height={HEIGHT}
        role="img"
        aria-label={words.distributions[distribution.of]}
      >
        {[0, ...SHARES.filter((share) => share <= ceiling)].map((share) => (
          <g key={share}>
            <path class="grid" d={`M${LEFT} ${y(share)}H${width - RIGHT}`} />
            <text x={LEFT - 8} y={y(share) + 4} text-anchor="end">
              {Math.round(share * 100)}%
            </text>
          </g>
        ))}
        {ticks.map((ms) => (
          <text key={ms} x={x(ms)} y={BOTTOM + 18} text-anchor="middle">
            {ms} ms
          </text>
        ))}
        {SIDES.map((side) => (
          <path key={side} class={`area ${side}`} d={outline(side)} />
        ))}
        {edges.slice(1).map((to, bin) => {
          const from = edges[bin] ?? to;
          const both = SIDES.map((side) => `${words.sides[side]} ${percent(shares[side][bin] ?? 0)}`);
          return (
            <rect key={bin} class="hover" x={x(from)} width={x(to) - x(from)} y={TOP} height={BOTTOM - TOP}>
              <title>{`${digits(from)}–${digits(to)} ms: ${both.join(" · ")}`}</title>
            </rect>
          );
        })}
      </svg>
    </div>
  );
}
