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
import { useRegistry } from "../registry";
import { Empty, Loaded } from "../states";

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

export function ManualPage() {
  const { q = "", group, platform: asked } = useAddress().params;
  const platform = asked === "android" ? "android" : "ios";
  const wanted = (metric: Metric): boolean => platformOf(metric) === platform && matches(metric, q);
  return (
    <>
      <PageHeader title={words.title} caption={words.caption}>
        <Segmented
          label={text.shell.platform}
          options={text.shell.platforms}
          value={platform}
          onChange={(next) => setParams({ platform: next })}
        />
        <SearchBox
          label={text.picker.search}
          value={q}
          onChange={(next) => setParams({ q: next }, "replace")}
        />
      </PageHeader>
      <Loaded load={useRegistry()}>{(all) => <Manual metrics={all.filter(wanted)} chosen={group} />}</Loaded>
    </>
  );
}
