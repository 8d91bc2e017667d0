import { type Measured, measured } from "../data/measured";
import type { App } from "../data/model";
import { duration, number, percent } from "../text/format";
import { text } from "../text/messages";
import { catalog } from "../text/catalog";

interface StatProps {
  label: string;
  value: Measured;
  decimals?: number;
  unit?: string;
  note?: string | false;
}

/** A number, or the reason why there is none. */
export function Stat({ label, value, decimals = 0, unit, note }: StatProps) {
  const known = typeof value === "number";
  return (
    <div class="stat">
      <dt>{label}</dt>
      <dd class={known ? "value" : "value missing"}>
        {known ? number(value, decimals) : text.missing}
        {known && unit && <small> {unit}</small>}
      </dd>
      <dd class="note">{known ? note : catalog.reason(value.missing)}</dd>
    </div>
  );
}

const positive = (value: Measured): value is number => typeof value === "number" && value > 0;

export function HeadlineNumbers({ app }: { app: App }) {
  const value = (name: string): Measured => measured(app.result, name);
  const [frames, late, dropped, stuffed] = [
    value("frames"),
    value("late"),
    value("dropped"),
    value("stuffed"),
  ];
  const [refreshHz, bigJank] = [value("refresh_hz"), value("big_jank")];
  const words = text.numbers;
  const shareOfFrames = (part: Measured): string | false =>
    typeof part === "number" && positive(frames) && words.ofFrames(percent(part / frames), frames);
  // Without verdicts, a still screen cannot be told from a long frame.
  const fpsNote = positive(refreshHz)
    ? words.onDisplay(number(refreshHz))
    : typeof late === "number" && words.fpsNote;
  const [startup] = app.result.startups;
  // Where no frame could be seen, that is why there is no frame time.
  const paced = (name: string): Measured => (typeof frames === "number" ? value(name) : frames);
  return (
    <section class="card" aria-label={words.label}>
      <dl class="stats">
        <Stat label={words.fps} value={paced("fps")} decimals={1} unit={words.fpsUnit} note={fpsNote} />
        <Stat label={words.late} value={late} note={shareOfFrames(late)} />
        <Stat label={words.dropped} value={dropped} note={shareOfFrames(dropped)} />
        {positive(stuffed) && <Stat label={words.stuffed} value={stuffed} note={words.stuffedNote} />}
        <Stat
          label={words.jank}
          value={paced("jank")}
          note={positive(bigJank) ? words.bigJank(bigJank) : words.jankNote}
        />
        <Stat
          label={words.median}
          value={paced("frame_time_p50_ms")}
          decimals={1}
          unit={words.ms}
          note={words.betweenFrames}
        />
        <Stat
          label={words.p99}
          value={paced("frame_time_p99_ms")}
          decimals={1}
          unit={words.ms}
          note={words.betweenFrames}
        />
        {startup && (
          <Stat
            label={
              app.result.startups.length > 1
                ? words.firstOf(words.startup[startup.kind], app.result.startups.length)
                : words.startup[startup.kind]
            }
            value={measured(startup, "first_frame_ms")}
            unit={words.ms}
            note={
              startup.fully_drawn_ms
                ? words.fullyDrawn(duration(startup.fully_drawn_ms * 1000))
                : words.toFirstFrame
            }
          />
        )}
      </dl>
    </section>
  );
}
