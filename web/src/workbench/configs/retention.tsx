import type { Estimate, Stage } from "@api";
import { number } from "../../text/format";
import { text } from "../../text/messages";
import { catalog } from "../../text/catalog";
import { Prose } from "../../components/prose";

const words = text.configs;

const span = (time: number): string =>
  time < 1
    ? `${number(time * 1000)} ms`
    : time < 600
      ? `${number(time, time < 10 ? 1 : 0)} s`
      : `${number(time / 60)} min`;

function StageRow({ stage }: { stage: Stage }) {
  const { seconds_kept: kept, seconds_needed: needed, headroom } = stage;
  const name = stage.layer === "central" ? words.buffer(stage.index ?? 0) : words.layers[stage.layer];
  const about = [
    `${number(stage.mib, Number.isInteger(stage.mib) ? 0 : 2)} MiB`,
    stage.policy && words.policies[stage.policy],
  ];
  const loses = headroom !== null && headroom < 1;
  return (
    <li class={loses ? "wait" : "cpu"}>
      <span>
        {name} <small>{about.filter(Boolean).join(" · ")}</small>
      </span>
      <strong>{kept === null ? catalog.reason(stage.missing.seconds_kept ?? "") : span(kept)}</strong>
      {headroom !== null && needed !== null && (
        <>
          <span class="lost-bar">
            <i style={{ width: `${Math.min(100, 100 / headroom)}%` }} />
          </span>
          <small>{(loses ? words.loses : words.needs)(span(needed))}</small>
        </>
      )}
    </li>
  );
}

export function Retention({ estimate }: { estimate: Estimate }) {
  return (
    <div class="padded retention">
      <ul>
        {[...estimate.buffers, ...estimate.upstream].map((stage, index) => (
          <StageRow key={index} stage={stage} />
        ))}
      </ul>
      {estimate.notes.map((note) => (
        <small key={note}>
          <Prose words={note} />
        </small>
      ))}
    </div>
  );
}
