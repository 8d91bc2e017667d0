// The names on other pages that are no live metric: the numbers of a whole run, and causes.
import type { NumberList, RunNumber } from "@api";
import { titleOf } from "../../comparison/measure";
import { Prose } from "../../components/prose";
import { mentions } from "../../recording/metric";
import { unitOf } from "../../recording/units";
import { catalog } from "../../text/catalog";
import { text } from "../../text/messages";
import { apiUrl, get } from "../api";

const { numbers, statistics, aging } = text;

/** Where a page has room only for a shorter name than the number's title. */
const SHORT_NAMES: Record<string, string[]> = {
  fps: [numbers.fps, "FPS"],
  fps_low_1pct: [statistics.low],
  late: [numbers.late],
  dropped: [numbers.dropped],
  stuffed: [numbers.stuffed],
  jank: [numbers.jank],
  small_jank: text.charts.classes.slice(1, 2),
  big_jank: text.charts.classes.slice(3),
  stutter_percent: [statistics.stutter],
  pacing_jitter_ms: [statistics.jitter],
  frame_time_p50_ms: [numbers.median],
  frame_time_p99_ms: [numbers.p99],
  first_frame_ms: Object.values(numbers.startup),
  battery_drain_percent_per_hour: [aging.drain],
  energy_mwh: [aging.energy],
  memory_growth_mib_per_minute: [aging.growth],
};

/** Shown on pages, though no budget can limit them. */
const ONLY_SHOWN = [
  { title: statistics.coverage, tells: text.manual.coverage },
  { title: aging.throttling, tells: text.manual.throttling },
];

export interface Named extends Partial<RunNumber> {
  title: string;
  tells: string;
  /** What else a search finds it by. */
  names?: (string | undefined)[];
}

export async function fetchNamed(signal: AbortSignal): Promise<Named[]> {
  const all = (await get<NumberList>(apiUrl(["numbers"]), signal)).numbers;
  const named = all.map((each) => {
    const cause = /^cause\.(.*)\.lost_ms$/.exec(each.id)?.[1];
    const tells = cause ? `${each.tells} ${catalog.cause(cause).fix}` : each.tells;
    return {
      ...each,
      title: titleOf(each),
      tells,
      names: [each.id, each.title, each.title_zh, ...(SHORT_NAMES[each.id] ?? [])],
    };
  });
  return [...named, ...ONLY_SHOWN];
}

export const isNamed = ({ title, tells, names = [] }: Named, query: string): boolean =>
  mentions([title, tells, ...names], query);

export function NamedEntry({ named: { id, title, tells, unit = "", better } }: { named: Named }) {
  const { label } = unitOf({ id: id ?? "", unit });
  return (
    <article class="metric">
      <div>
        <h3>{title}</h3>
        {id && <code class="muted">{id}</code>}
      </div>
      <div>
        <p>
          <Prose words={tells} />
        </p>
        <p class="row">
          {label && <span class="tag">{label}</span>}
          {better && <span class="tag">{text.manual.better[better]}</span>}
        </p>
      </div>
    </article>
  );
}
