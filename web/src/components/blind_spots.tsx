import { length } from "../data/lists";
import type { Blind } from "../data/model";
import { catalog } from "../text/catalog";
import { duration } from "../text/format";
import { text } from "../text/messages";
import { LongList } from "./long_list";
import { Section } from "./section";

const words = text.blind;

function explanation({ kind, reason, sources }: Blind): string {
  return kind === "freeze" ? words.freeze : words[kind](sources.map(catalog.source), catalog.reason(reason));
}

interface Props {
  spots: Blind[];
  /** Writes a moment, given in microseconds. */
  at: (time: number) => string;
  /** Shows it in the charts. */
  onOpen?: (spot: Blind) => void;
}

/** The time of which the numbers say nothing. */
export function BlindSpots({ spots, at, onOpen }: Props) {
  if (spots.length === 0) return null;
  const Row = onOpen ? "button" : "div";
  return (
    <Section title={words.title} caption={words.caption}>
      <LongList items={spots} first={4}>
        {(spot) => (
          <Row class="blind-row" onClick={onOpen && (() => onOpen(spot))}>
            <span class={spot.kind === "freeze" ? "tag bad" : "tag caution"}>{words.kinds[spot.kind]}</span>
            <span class="when">
              {at(spot.start)} – {at(spot.end)}
            </span>
            <span class="muted">{explanation(spot)}</span>
            <strong>{duration(length(spot))}</strong>
          </Row>
        )}
      </LongList>
    </Section>
  );
}
