import { sum } from "../data/lists";
import type { App, Cause, Culprit, Incident } from "../data/model";
import { rankCauses } from "../data/ranking";
import { duration, percent, seconds } from "../text/format";
import { text } from "../text/messages";
import { CauseLabel, CulpritDetail, LostBar } from "./cause_parts";
import { Icon } from "./icon";
import { LongList } from "./long_list";
import { Section } from "./section";

interface CausesProps {
  app: App;
  only: Cause | null;
  onChoose: (cause: Cause | null) => void;
}

export function Causes({ app, only, onChoose }: CausesProps) {
  const ranked = rankCauses(app.culprits);
  const total = sum(ranked, (entry) => entry.lost);
  const hasBaseline = app.result.typical_frame_ms !== null;
  return (
    <Section
      title={text.causes.title}
      caption={hasBaseline ? text.causes.caption : text.causes.captionWithoutBaseline}
    >
      <ol class="causes">
        {ranked.map(({ cause, lost, parts }) => (
          <li key={cause.id}>
            <button aria-pressed={cause === only} onClick={() => onChoose(cause === only ? null : cause)}>
              <span>{cause.title}</span>
              <strong>{duration(lost)}</strong>
              <LostBar parts={[{ cause, lost }]} full={total} />
              <small>{percent(lost / Math.max(total, 1))}</small>
            </button>
            {parts.length > 0 && (
              <ol class="parts">
                {parts.map(([title, time]) => (
                  <li key={title}>
                    {title === cause.title ? text.causes.rest : title} <span>{duration(time)}</span>
                  </li>
                ))}
              </ol>
            )}
          </li>
        ))}
      </ol>
    </Section>
  );
}

export function Culprits({ culprits, onOpen }: { culprits: Culprit[]; onOpen: (culprit: Culprit) => void }) {
  // Enough to stand as tall as the causes beside them.
  const lines = sum(rankCauses(culprits), ({ parts }) => 0.7 + parts.length * 0.3);
  return (
    <Section title={text.culprits.title} caption={text.culprits.caption}>
      <LongList items={culprits} first={Math.max(5, Math.round(lines))}>
        {(culprit, index) => (
          <button class="culprit" onClick={() => onOpen(culprit)}>
            <span class="rank">{index + 1}</span>
            <span class="about">
              <span class="where">{culprit.where}</span>
              <CulpritDetail culprit={culprit} />
              <span class="muted">
                <CauseLabel blame={culprit} /> {culprit.fix}
              </span>
            </span>
            <span class="amount">
              <strong>{duration(culprit.lost)}</strong>
              <small>{text.culprits.affected(culprit.frames, culprit.stalls)}</small>
            </span>
            <Icon name="right" />
          </button>
        )}
      </LongList>
    </Section>
  );
}

/** `incidents` come worst first. */
export function Incidents({
  incidents,
  onOpen,
}: {
  incidents: Incident[];
  onOpen: (incident: Incident) => void;
}) {
  return (
    <Section title={text.incidents.title} caption={text.incidents.caption}>
      <LongList items={incidents} first={6}>
        {(incident) => (
          <button class="incident-row" onClick={() => onOpen(incident)}>
            <span class="when">
              <span>{text.incidents.name(incident.kind, incident.frames)}</span>{" "}
              <small>{seconds(incident.start)}</small>
            </span>
            <span class="about">
              <CauseLabel blame={incident.breakdown[0]} />{" "}
              <span class="muted">{incident.breakdown[0].where}</span>
              {incident.breakdown[0].detail && <span class="detail">{incident.breakdown[0].detail}</span>}
            </span>
            <LostBar parts={incident.breakdown} full={incidents[0]?.lost ?? 0} />
            <strong class="amount">{duration(incident.lost)}</strong>
            <Icon name="right" />
          </button>
        )}
      </LongList>
    </Section>
  );
}
