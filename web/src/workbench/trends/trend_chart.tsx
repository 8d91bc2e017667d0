import type { Build, Point, Trend } from "@api";
import { useRef } from "preact/hooks";
import { useWidth } from "../../charts/canvas";
import { linearScale } from "../../charts/scale";
import { withUnit } from "../../comparison/measure";
import { unitOf } from "../../recording/units";
import { text } from "../../text/messages";
import { catalog } from "../../text/catalog";

const words = text.trends;
const [HEIGHT, TOP, BOTTOM, LEFT, RIGHT] = [200, 12, 174, 48, 8];
const LABEL_LETTERS = 10;

export const valueOf = (trend: Trend, { value, missing }: Point): string =>
  typeof value === "number" ? withUnit(trend, value) : catalog.reason(missing.value ?? "");

/** It spans at least a tenth of its values, so that mere noise does not look like a change. */
function extentOf(values: number[]): [low: number, high: number] {
  const [low, high] = values.length > 0 ? [Math.min(...values), Math.max(...values)] : [0, 0];
  const margin = Math.max((high - low) * 0.05, (Math.abs(high) * 0.1 - (high - low)) / 2);
  return [low >= 0 ? Math.max(0, low - margin) : low - margin, high + margin];
}

export function TrendChart({ trend, builds, label }: { trend: Trend; builds: Build[]; label: string }) {
  const holder = useRef<HTMLDivElement>(null);
  const width = Math.max(useWidth(holder), 240);
  const { points } = trend;
  const { size } = unitOf(trend);
  const drawn = points
    .flatMap(({ runs, max, min }) => [...runs, max, min])
    .filter((value): value is number => value !== null);
  const scale = linearScale(...extentOf(drawn.map((value) => value / size)), TOP, BOTTOM);
  const slot = (width - LEFT - RIGHT) / points.length;
  const x = (index: number): number => LEFT + (index + 0.5) * slot;
  const y = (value: number): number => scale.y(value / size);
  const joins = (index: number): boolean => typeof points[index - 1]?.value === "number";
  const line = points.map(({ value }, index) =>
    typeof value === "number" ? `${joins(index) ? "L" : "M"}${x(index)} ${y(value)}` : "",
  );
  // Each run of builds with one limit is one stroke, so that its dashes stay even.
  const limits = (["max", "min"] as const).flatMap((kind) =>
    points.map((point, index) => {
      const bound = point[kind];
      if (bound === null) return "";
      return `${points[index - 1]?.[kind] === bound ? "" : `M${x(index - 0.5)} ${y(bound)}`}H${x(index + 0.5)}`;
    }),
  );
  const letters = Math.min(LABEL_LETTERS, Math.max(...builds.map(({ name }) => name.length)));
  const every = Math.ceil((letters * 7 + 14) / slot);
  return (
    <div ref={holder}>
      <svg class="drawing" width={width} height={HEIGHT} role="img" aria-label={label}>
        {scale.ticks.map((tick) => (
          <g key={tick.y}>
            <path class="grid" d={`M${LEFT} ${tick.y}H${width - RIGHT}`} />
            <text x={LEFT - 8} y={tick.y + 4} text-anchor="end">
              {tick.label}
            </text>
          </g>
        ))}
        {trend.steps.map((step) => (
          <rect
            key={step.to}
            class={`step ${step.verdict}`}
            x={x(step.from)}
            width={x(step.to) - x(step.from)}
            y={TOP}
            height={BOTTOM - TOP}
          />
        ))}
        {limits.some(Boolean) && <path class="limit" d={limits.join("")} />}
        <path class="medians" d={line.join("")} />
        {points.map((point, index) => {
          const name = builds[index]?.name ?? "";
          return (
            <g key={name}>
              {point.runs.length > 1 && (
                <path
                  class="spread"
                  d={`M${x(index)} ${y(Math.min(...point.runs))}V${y(Math.max(...point.runs))}`}
                />
              )}
              {typeof point.value === "number" && (
                <circle
                  class={point.breaks_budget ? "broken" : undefined}
                  cx={x(index)}
                  cy={y(point.value)}
                  r={slot > 12 ? 4 : 2.5}
                />
              )}
              {builds[index]?.spoilt.some((run) => run.failed) && (
                <text class="failed-run" x={x(index)} y={TOP - 3} text-anchor="middle">
                  {slot > 48 ? words.failed : "!"}
                </text>
              )}
              {(points.length - 1 - index) % every === 0 && (
                <text x={Math.min(x(index), width - letters * 3.5)} y={BOTTOM + 18} text-anchor="middle">
                  {name.length > LABEL_LETTERS ? `${name.slice(0, LABEL_LETTERS - 1)}…` : name}
                </text>
              )}
              <rect class="hover" x={x(index - 0.5)} width={slot} y={TOP} height={BOTTOM - TOP}>
                <title>{words.point(name, valueOf(trend, point), point.runs.length)}</title>
              </rect>
            </g>
          );
        })}
      </svg>
    </div>
  );
}
