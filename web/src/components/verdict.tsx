import type { ComponentChildren } from "preact";
import { sum } from "../data/lists";
import type { App, Culprit } from "../data/model";
import { duration, percent } from "../text/format";
import { text } from "../text/messages";
import { CauseLabel, CulpritDetail } from "./cause_parts";
import { Icon } from "./icon";
import type { Measured } from "../data/measured";

const stallsOf = (app: App): number => app.incidents.filter((incident) => incident.kind === "stall").length;

/** Of a file that has totals and no frames. */
function reportedHeadline({ reported, incidents }: App): string | undefined {
  const counted = (count: Measured | undefined, words: (count: number) => string): string | false =>
    typeof count === "number" && (count > 0 || incidents.length === 0) && words(count);
  const delays = [
    counted(reported.hitches, text.reported.hitches),
    counted(reported.hangs, text.reported.hangs),
  ].filter(Boolean);
  // Delays that are too short to count as hangs are incidents all the same.
  if (delays.length === 0 && incidents.length > 0) return text.reported.delays(incidents.length);
  return delays.join(" · ") || (Object.keys(reported).length > 0 ? text.reported.only : undefined);
}

function headline(app: App, partial: boolean): string {
  const { frames, late, dropped, unjudged } = app.result;
  const known = typeof frames === "number" && typeof late === "number";
  const drops = typeof dropped === "number" ? dropped : 0;
  if (known && late + drops > 0) return text.verdict.missed(late + drops, frames, drops > 0);
  const reported = app.frames.length === 0 && reportedHeadline(app);
  if (reported) return reported;
  if (stallsOf(app) > 0) return text.verdict.stalled(stallsOf(app));
  if (typeof frames !== "number" || frames === 0) return text.verdict.noFrames;
  const judged = frames - (typeof unjudged === "number" ? unjudged : 0);
  if (known && judged > 0) return text.verdict.noneMissed(judged, partial);
  const { jank } = app.result;
  return typeof jank === "number" && jank > 0 ? text.verdict.janked(jank, frames) : text.verdict.unjudged;
}

function TopCulprit({ culprit, total, onOpen }: { culprit: Culprit; total: number; onOpen: () => void }) {
  return (
    <section class={`card top-culprit ${culprit.cause.family}`} aria-label={text.verdict.topCulprit}>
      <header>
        <span class="eyebrow">{text.verdict.topCulprit}</span>
        <CauseLabel blame={culprit} />
      </header>
      <p class="where">{culprit.where}</p>
      <CulpritDetail culprit={culprit} />
      <p class="muted">{culprit.fix}</p>
      <footer>
        <p>
          <strong>{duration(culprit.lost)}</strong>{" "}
          {total > 0 && <span class="muted">{text.verdict.shareOfLost(percent(culprit.lost / total))}</span>}
        </p>
        <button class="button primary" onClick={onOpen}>
          {text.verdict.showEvidence}
          <Icon name="arrow" />
        </button>
      </footer>
    </section>
  );
}

interface Props {
  app: App;
  partial: boolean;
  onOpen: (culprit: Culprit) => void;
  above: ComponentChildren;
  below: ComponentChildren;
}

export function Verdict({ app, partial, onOpen, above, below }: Props) {
  const total = sum(app.incidents, (incident) => incident.lost);
  const { unjudged } = app.result;
  const [top] = app.culprits;
  return (
    <div class="verdict">
      <div>
        {above}
        <h1>{headline(app, partial)}</h1>
        <p class="lead">
          {app.incidents.length > 0 &&
            text.verdict.lost(duration(total), app.incidents.length, stallsOf(app))}{" "}
          {typeof unjudged === "number" && unjudged > 0 && text.verdict.someUnjudged(unjudged)}
        </p>
        {below}
      </div>
      {top && <TopCulprit culprit={top} total={total} onOpen={() => onOpen(top)} />}
    </div>
  );
}
