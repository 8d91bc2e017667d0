import type { Metric } from "@api";
import { link, setParams, useAddress } from "../../browser/address";
import { SearchBox } from "../../components/fields";
import { Section } from "../../components/section";
import { Segmented } from "../../components/segmented";
import {
  byGroup,
  cannotTell,
  tells,
  groupName,
  matches,
  platformOf,
  scopeName,
  titleOf,
} from "../../recording/metric";
import { unitName } from "../../recording/units";
import { text } from "../../text/messages";
import { PageHeader } from "../../components/page_header";
import { fetchRegistry } from "../registry";
import { Empty, Loaded } from "../states";
import { useLoad } from "../../browser/load";
import { fetchNamed, isNamed, NamedEntry } from "./run_numbers";

const words = text.manual;

function Entry({ metric }: { metric: Metric }) {
  return (
    <article class="metric">
      <div>
        <h3>{titleOf(metric)}</h3>
        <a href={link(["metrics"], { platform: platformOf(metric), q: metric.id })}>
          <code>{metric.id}</code>
        </a>
        <p class="row">
          <span class="tag">{unitName(metric)}</span>
          <span class="tag">{scopeName(metric)}</span>
          {metric.better && <span class="tag">{words.better[metric.better]}</span>}
          {!metric.live && <span class="tag caution">{words.filesOnly}</span>}
        </p>
      </div>
      <dl>
        <div>
          <dt class="eyebrow">{text.metric.tells}</dt>
          <dd>{tells(metric)}</dd>
        </div>
        <div>
          <dt class="eyebrow">{text.metric.cannotTell}</dt>
          <dd>{cannotTell(metric)}</dd>
        </div>
        <div>
          <dt class="eyebrow">{text.metric.source}</dt>
          <dd>{metric.source}</dd>
          <dd>
            <code>{metric.formula}</code>
          </dd>
        </div>
      </dl>
    </article>
  );
}

function Manual({ metrics, chosen }: { metrics: Metric[]; chosen: string | undefined }) {
  const groups = byGroup(metrics);
  if (groups.length === 0) return <Empty icon="search" title={words.none} body={words.noneBody} />;
  const group = groups.some(([name]) => name === chosen) ? chosen : undefined;
  const choice = (name: string | undefined, title: string, count: number) => (
    <button key={name} aria-pressed={name === group} onClick={() => setParams({ group: name })}>
      {title} <small>{count}</small>
    </button>
  );
  return (
    <div class="manual">
      <div class="manual-groups" role="group" aria-label={words.groups}>
        {choice(undefined, words.all, metrics.length)}
        {groups.map(([name, members]) => choice(name, groupName(name), members.length))}
      </div>
      <div class="manual-entries">
        {groups
          .filter(([name]) => !group || name === group)
          .map(([name, members]) => (
            <Section key={name} title={groupName(name)}>
              {members.map((metric) => (
                <Entry key={metric.id} metric={metric} />
              ))}
            </Section>
          ))}
      </div>
    </div>
  );
}

type Shelf = keyof typeof words.shelves;

export function ManualPage() {
  const { q = "", group, platform: asked } = useAddress().params;
  const load = useLoad((signal) => Promise.all([fetchRegistry(), fetchNamed(signal)]), []);
  const [registry = [], allNamed = []] = load.value ?? [];
  const named = allNamed.filter((each) => isNamed(each, q));
  const metricsOf = (platform: string): Metric[] =>
    registry.filter((metric) => platformOf(metric) === platform && matches(metric, q));
  const counts = { runs: named.length, ios: metricsOf("ios").length, android: metricsOf("android").length };
  const shelves = Object.keys(counts) as Shelf[];
  // A search goes to where its name is.
  const shelf =
    [...shelves.filter((each) => each === asked), ...shelves].find((each) => counts[each] > 0) ?? "runs";
  const options = Object.fromEntries(
    shelves.map((each) => [each, q ? `${words.shelves[each]} · ${counts[each]}` : words.shelves[each]]),
  ) as Record<Shelf, string>;
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        <Segmented
          label={text.library.show}
          options={options}
          value={shelf}
          onChange={(next) => setParams({ platform: next })}
        />
        <SearchBox
          label={text.picker.search}
          value={q}
          onChange={(next) => setParams({ q: next }, "replace")}
        />
      </PageHeader>
      <Loaded load={load}>
        {() =>
          shelf === "runs" && named.length > 0 ? (
            <Section title={words.shelves.runs} caption={words.runsCaption}>
              {named.map((each) => (
                <NamedEntry key={each.id ?? each.title} named={each} />
              ))}
            </Section>
          ) : (
            <Manual metrics={metricsOf(shelf)} chosen={group} />
          )
        }
      </Loaded>
    </>
  );
}
