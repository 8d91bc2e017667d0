import type { Metric } from "@api";
import { useState } from "preact/hooks";
import { recall, remember } from "../browser/storage";
import { SearchBox } from "../components/fields";
import { Modal } from "../components/modal";
import { text } from "../text/messages";
import { byGroup, groupName, matches, scopeName, tells, titleOf } from "./metric";

interface Props {
  title: string;
  metrics: Metric[];
  chosen: string[];
  /** Null goes back to the usual ones. */
  onChange: (chosen: string[] | null) => void;
  onClose: () => void;
}

const NONE = "-";

export function MetricPicker({ title, metrics, chosen, onChange, onClose }: Props) {
  const [query, setQuery] = useState("");
  const found = metrics.filter((metric) => matches(metric, query));
  const set = (some: Metric[], on: boolean): void => {
    const ids = some.map((metric) => metric.id);
    onChange([...chosen.filter((id) => !ids.includes(id)), ...(on ? ids : [])]);
  };
  const tools = (
    <>
      <SearchBox label={text.picker.search} value={query} onChange={setQuery} />
      <div class="joined">
        <button class="button" onClick={() => onChange(null)}>
          {text.picker.usual}
        </button>
        <button class="button" onClick={() => set(found, true)}>
          {text.picker.all}
        </button>
        <button class="button" onClick={() => set(found, false)}>
          {text.picker.none}
        </button>
      </div>
    </>
  );
  return (
    <Modal {...{ title, tools, onClose }} size="medium" caption={text.shown(chosen.length, metrics.length)}>
      <div class="metric-picker">
        {found.length === 0 && <p class="muted">{text.picker.noMatch}</p>}
        {byGroup(found).map(([group, members]) => (
          <fieldset key={group}>
            <legend class="eyebrow">{groupName(group)}</legend>
            {members.map((metric) => (
              <label key={metric.id} class="choice" title={`${tells(metric)} (${scopeName(metric)})`}>
                <input
                  type="checkbox"
                  checked={chosen.includes(metric.id)}
                  onChange={(event) => set([metric], event.currentTarget.checked)}
                />
                <span>{titleOf(metric)}</span>
              </label>
            ))}
          </fieldset>
        ))}
      </div>
    </Modal>
  );
}

/** A choice of metrics that the browser keeps under `name`; `usual` until there is one. */
export function useChoice(name: string, metrics: Metric[], usual: string[]): [string[], Props["onChange"]] {
  const [kept, keep] = useState(() => recall(name));
  const known = (kept ?? "").split(",").filter((id) => metrics.some((metric) => metric.id === id));
  function choose(ids: string[] | null): void {
    const next = ids ? ids.join() || NONE : "";
    keep(next);
    remember(name, next);
  }
  return [known.length > 0 || kept === NONE ? known : usual, choose];
}
