import type { Item, ItemRows, NamedQuery, Queries } from "@api";
import { useEffect, useState } from "preact/hooks";
import { setParams, useAddress } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { recall, remember } from "../../browser/storage";
import { Section } from "../../components/section";
import { text } from "../../text/messages";
import { apiUrl, get, newJob, send, stopJob } from "../api";
import { itemUrl } from "../library/items";
import { Fault, Waiting } from "../states";
import { tell, tellFailure } from "../toasts";
import { QueryList, Schema } from "./guide";
import { Rows } from "./rows";

const words = text.query;

/** A query that nobody waits for any more is stopped in the server too. */
function ask(item: Item, sql: string, signal: AbortSignal): Promise<ItemRows> {
  const job = newJob();
  const stop = (): void => void stopJob(job).catch(() => undefined);
  signal.addEventListener("abort", stop);
  return send<ItemRows>("POST", itemUrl(item.id, "query"), { sql, job }, signal).finally(() =>
    signal.removeEventListener("abort", stop),
  );
}

/** What was typed over the query that ran, and has not run itself, is kept. */
const draftOver = (sql: string | undefined): string =>
  (sql === undefined || sql === recall("query-under") ? recall("query") : sql) ?? sql ?? "";

/** The address holds the query that was run, so that Back leads to each earlier one. */
export function QueryPanel({ item }: { item: Item }) {
  const { sql } = useAddress().params;
  const [typed, setTyped] = useState(() => draftOver(sql));
  const [name, setName] = useState("");
  const [stopped, setStopped] = useState<string>();
  const cancelled = stopped === sql;
  useEffect(() => {
    if (sql !== undefined) setTyped(draftOver(sql));
  }, [sql]);
  const queries = useLoad((signal) => get<Queries>(apiUrl(["queries"]), signal), []);
  const answer = useLoad(
    async (signal) => (sql && !cancelled ? ask(item, sql, signal) : null),
    [item.id, sql, cancelled],
  );

  function type(next: string): void {
    setTyped(next);
    remember("query", next);
    if (recall("query-under") !== (sql ?? null)) remember("query-under", sql ?? "");
  }
  function run(next: string): void {
    setStopped(undefined);
    remember("query-under", "");
    if (next === sql) answer.reload();
    else if (next.trim()) setParams({ sql: next });
  }
  function pick(query: NamedQuery): void {
    // What was typed and never run is one step back.
    if (typed.trim() && typed !== sql) setParams({ sql: typed });
    type(query.sql);
    run(query.sql);
  }
  function store(query: NamedQuery, said?: (name: string) => string): void {
    const before = queries.value?.saved.find((each) => each.name === query.name);
    send("POST", apiUrl(["queries"]), query).then(() => {
      queries.reload();
      if (before && said && before.sql !== query.sql)
        tell({ title: said(query.name), action: { label: text.library.undo, run: () => store(before) } });
    }, tellFailure);
  }
  function save(event: Event): void {
    event.preventDefault();
    store({ name: name.trim(), sql: typed }, words.replaced);
  }

  return (
    <div class="query">
      <div>
        <Section title={words.title} caption={words.caption}>
          <form class="query-form" onSubmit={save}>
            <textarea
              class="input"
              aria-label={words.sql}
              rows={6}
              spellcheck={false}
              value={typed}
              onInput={(event) => type(event.currentTarget.value)}
              onKeyDown={(event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(typed)}
            />
            <div class="row">
              <button
                type="button"
                class="button primary"
                disabled={!typed.trim()}
                onClick={() => run(typed)}
              >
                {words.run}
              </button>
              <small class="muted">{words.keys}</small>
              <input
                class="input"
                aria-label={words.name}
                placeholder={words.name}
                value={name}
                onInput={(event) => setName(event.currentTarget.value)}
              />
              <button class="button" disabled={!name.trim() || !typed.trim()}>
                {words.save}
              </button>
            </div>
          </form>
        </Section>
        <Fault error={answer.error ?? queries.error} />
        {sql && answer.busy ? (
          <Waiting label={words.running}>
            <button class="button" onClick={() => setStopped(sql)}>
              {text.cancel}
            </button>
          </Waiting>
        ) : (
          answer.value && <Rows item={item} answer={answer.value} />
        )}
      </div>
      {queries.value && (
        <div>
          <Section
            title={words.saved}
            caption={queries.value.saved.length === 0 ? words.noneSaved : undefined}
          >
            <QueryList
              queries={queries.value.saved}
              onPick={pick}
              onRemove={(query) => store({ ...query, sql: "" }, words.removed)}
            />
          </Section>
          <Section title={words.examples}>
            <QueryList queries={queries.value.examples} onPick={pick} />
          </Section>
          <Schema tables={queries.value.tables} />
        </div>
      )}
    </div>
  );
}
