// The runs that a build's median leaves out, which must not go unseen for that.
import type { Build } from "@api";
import { LongList } from "../../components/long_list";
import { Prose } from "../../components/prose";
import { Section } from "../../components/section";
import { text } from "../../text/messages";
import { itemLink } from "../library/items";

const words = text.trends;

export function SpoiltTags({ build: { spoilt } }: { build: Build }) {
  const failed = spoilt.filter((run) => run.failed).length;
  return (
    <>
      {failed > 0 && <span class="tag bad">{words.failedRuns(failed)}</span>}
      {spoilt.length > failed && <span class="tag caution">{words.partialRuns(spoilt.length - failed)}</span>}
    </>
  );
}

/** Failures first, then the latest. */
export function SpoiltRuns({ builds }: { builds: Build[] }) {
  const runs = builds
    .flatMap(({ name, spoilt }) => spoilt.map((run) => ({ ...run, build: name })))
    .reverse()
    .sort((a, b) => Number(b.failed) - Number(a.failed));
  if (runs.length === 0) return null;
  return (
    <Section title={words.spoilt} caption={words.spoiltCaption}>
      <LongList items={runs} first={2}>
        {({ item, name, build, failed, why }) => (
          <div class="blind-row">
            <span class={failed ? "tag bad" : "tag caution"}>
              {failed ? words.failed : text.library.states.partial}
            </span>
            <a href={itemLink(item)}>{name}</a>
            <span>{text.library.build(build)}</span>
            <span class="muted">
              <Prose words={why} />
            </span>
          </div>
        )}
      </LongList>
    </Section>
  );
}
