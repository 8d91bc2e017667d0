import { useEffect, useRef } from "preact/hooks";
import type { Incident, Share } from "../data/model";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { CauseLabel, LostBar } from "./cause_parts";
import { length } from "../data/lists";

function ShareDetails({ share }: { share: Share }) {
  return (
    <div class="share-details">
      {share.detail && <p>{share.detail}</p>}
      {share.stack.length > 1 && (
        <ol class="stack" aria-label={text.incidents.stack}>
          {share.stack.map((name, index) => (
            <li key={index}>{name}</li>
          ))}
        </ol>
      )}
      <p>
        <span class="eyebrow">{text.culprits.fix}</span>
        {share.fix}
      </p>
    </div>
  );
}

interface Props {
  incident: Incident;
  chosen: Share;
  onChoose: (share: Share) => void;
}

export function Breakdown({ incident, chosen, onChoose }: Props) {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    list.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" });
  }, [chosen]);
  return (
    <section class="breakdown" aria-label={text.incidents.breakdown}>
      <h3>{text.incidents.breakdown}</h3>
      <LostBar parts={incident.breakdown} full={incident.lost} />
      {incident.lost > length(incident) * 1.01 && <p class="footnote">{text.incidents.lostMore}</p>}
      <ol ref={list}>
        {incident.breakdown.map((share, index) => (
          <li key={index} class={`${share.cause.family} ${share === chosen ? "chosen" : ""}`}>
            <button aria-pressed={share === chosen} onClick={() => onChoose(share)}>
              <CauseLabel blame={share} />
              <strong>{duration(share.lost)}</strong>
              <span class="where">{share.where}</span>
            </button>
            {share === chosen && <ShareDetails share={share} />}
          </li>
        ))}
      </ol>
    </section>
  );
}
