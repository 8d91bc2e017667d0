import type { App, Measured } from "../data/model";
import { duration, number, percent } from "../text/format";
import { text } from "../text/messages";

interface StatProps {
  label: string;
  value: Measured;
  decimals?: number;
  unit?: string;
  note?: string | false;
}

/** A number, or the reason why there is none. */
export function Stat({ label, value, decimals = 0, unit, note }: StatProps) {
  const measured = typeof value === "number";
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd class={measured ? "value" : "value missing"}>
        {measured ? number(value, decimals) : text.missing}
        {measured && unit && <small> {unit}</small>}
      </dd>
      <dd class="note">{measured ? note : text.reason(value.missing)}</dd>
    </div>
  );
}

const positive = (value: Measured): value is number => typeof value === "number" && value > 0;

export function HeadlineNumbers({ app }: { app: App }) {
  const { frames, late, dropped, stuffed, fps, jank } = app.summary;
  const {
    refresh_hz: refreshHz,
    big_jank: bigJank,
    frame_time_p50_ms: medianMs,
    frame_time_p99_ms: p99Ms,
  } = app.summary;
  const words = text.numbers;
  const shareOfFrames = (part: Measured): string | false =>
    typeof part === "number" && positive(frames) && words.ofFrames(percent(part / frames), frames);
  const fpsNote = positive(refreshHz) ? words.onDisplay(number(refreshHz)) : words.fpsNote;
  const [startup] = app.startups;
  // Where no frame could be seen, that is why there is no frame time.
  const paced = (value: Measured): Measured => (typeof frames === "number" ? value : frames);
  return (
    <section class="card" aria-label={words.label}>
      <dl class="stats">
        <Stat label={words.fps} value={paced(fps)} decimals={1} unit={words.fpsUnit} note={fpsNote} />
        <Stat label={words.late} value={late} note={shareOfFrames(late)} />
        <Stat label={words.dropped} value={dropped} note={shareOfFrames(dropped)} />
        {positive(stuffed) && <Stat label={words.stuffed} value={stuffed} note={words.stuffedNote} />}
        <Stat
          label={words.jank}
          value={paced(jank)}
          note={positive(bigJank) ? words.bigJank(bigJank) : words.jankNote}
        />
        <Stat
          label={words.median}
          value={paced(medianMs)}
          decimals={1}
          unit={words.ms}
          note={words.betweenFrames}
        />
        <Stat
          label={words.p99}
          value={paced(p99Ms)}
          decimals={1}
          unit={words.ms}
          note={words.betweenFrames}
        />
        {startup && (
          <Stat
            label={
              app.startups.length > 1
                ? words.firstOf(words.startup[startup.kind], app.startups.length)
                : words.startup[startup.kind]
            }
            value={startup.firstFrameMs}
            unit={words.ms}
            note={
              positive(startup.fullyDrawnMs)
                ? words.fullyDrawn(duration(startup.fullyDrawnMs * 1000))
                : words.toFirstFrame
            }
          />
        )}
      </dl>
    </section>
  );
}
