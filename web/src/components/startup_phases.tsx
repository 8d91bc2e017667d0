import type { Startup, StartupPhase } from "@api";
import { useState } from "preact/hooks";
import { catalog } from "../text/catalog";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { Section } from "./section";

const words = text.startup;
const PARTS_SHOWN = 5;
/** A smaller part of the start-up is drawn in its phase's bar, but not listed. */
const LEAST_SHARE = 0.01;

const inWords = (ms: number): string => duration(ms * 1000);

function Phase({ phase, before, whole }: { phase: StartupPhase; before: number; whole: number }) {
  const width = (ms: number, of: number): string => `${(100 * ms) / of}%`;
  const path = phase.path.filter(({ ms }) => ms >= whole * LEAST_SHARE).slice(0, PARTS_SHOWN);
  const sections = phase.sections
    .filter((each) => each.total_ms >= whole * LEAST_SHARE)
    .slice(0, PARTS_SHOWN);
  const family = (cause: string): string => catalog.cause(cause).family;
  return (
    <li>
      <h3>{phase.title}</h3>
      <strong>{inWords(phase.ms)}</strong>
      <span class="phase-track" aria-hidden>
        <span class="lost-bar" style={{ marginLeft: width(before, whole), width: width(phase.ms, whole) }}>
          {phase.path.map(({ cause, ms }, index) => (
            <i key={index} class={family(cause)} style={{ width: width(ms, phase.ms) }} />
          ))}
        </span>
      </span>
      {path.length > 0 && (
        <ul aria-label={words.path}>
          {path.map(({ cause, title, culprit, ms }, index) => (
            <li key={index}>
              <span class="number">{inWords(ms)}</span>
              <span>
                <i class={`swatch ${family(cause)}`} /> {title} <span class="muted">{culprit}</span>
              </span>
            </li>
          ))}
        </ul>
      )}
      {sections.length > 0 && (
        <p>
          <span class="eyebrow">{words.sections}</span>{" "}
          <span translate={false}>
            {sections.map(({ name, total_ms }) => `${name} ${inWords(total_ms)}`).join(" · ")}
          </span>
        </p>
      )}
    </li>
  );
}

/** The steps from a launch to its first frame, each with what it was spent on. */
export function StartupPhases({ startups }: { startups: Startup[] }) {
  const [chosen, setChosen] = useState(0);
  const drawn = startups.filter(({ phases }) => phases.length > 0);
  const startup = drawn[chosen];
  if (!startup) return null;
  const whole = startup.first_frame_ms ?? 0;
  const picker = drawn.length > 1 && (
    <select aria-label={words.which} onChange={(event) => setChosen(event.currentTarget.selectedIndex)}>
      {drawn.map(({ kind, first_frame_ms: ms }, index) => (
        <option key={index}>{`${index + 1} · ${text.numbers.startup[kind]} · ${inWords(ms ?? 0)}`}</option>
      ))}
    </select>
  );
  return (
    <Section title={words.title} caption={words.caption(inWords(whole))} tools={picker}>
      <ol class="rows phases">
        {startup.phases.map((phase) => (
          <Phase
            key={phase.name}
            phase={phase}
            before={(phase.start_ns - startup.start_ns) / 1e6}
            whole={whole}
          />
        ))}
      </ol>
    </Section>
  );
}
