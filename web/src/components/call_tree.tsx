import type { Call } from "@api";
import { useState } from "preact/hooks";
import { duration, number } from "../text/format";
import { text } from "../text/messages";
import { Icon } from "./icon";

const words = text.calls;
/** Deeper calls move no further to the right, so that their names keep room. */
const DEEPEST_INDENT = 16;

/** Without those inside a closed one. */
function visible(calls: Call[], closed: Set<Call>): Call[] {
  let hiddenBelow = Infinity;
  return calls.filter((call) => {
    if (call.depth > hiddenBelow) return false;
    hiddenBelow = closed.has(call) ? call.depth : Infinity;
    return true;
  });
}

/** What the threads on an incident's path did there. */
export function CallTree({ calls }: { calls: Call[] }) {
  const [closed, setClosed] = useState(new Set<Call>());
  const longest = Math.max(...calls.map((call) => call.total_ms));
  const parents = new Set(calls.filter((call, i) => (calls[i + 1]?.depth ?? 0) > call.depth));
  function toggle(call: Call): void {
    const next = new Set(closed);
    if (!next.delete(call)) next.add(call);
    setClosed(next);
  }
  const time = (call: Call, ms: number): string =>
    ms === 0 ? "0" : (call.sampled ? "≈\u00a0" : "") + duration(ms * 1000);
  return (
    <div class="call-tree">
      <div class="table-pane" tabIndex={0} role="group" aria-label={words.title}>
        <table class="table">
          <thead>
            <tr>
              <th scope="col">{words.call}</th>
              {[words.total, words.self, words.count].map((title) => (
                <th key={title} scope="col" class="number">
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {visible(calls, closed).map((call) => {
              const name = (
                <span translate={false} class={call.depth === 0 ? "thread" : call.sampled ? "sampled" : ""}>
                  {call.name} {call.depth === 0 && call.tid && <small>tid {call.tid}</small>}
                </span>
              );
              return (
                <tr key={call} style={{ "--share": `${(100 * call.total_ms) / longest}%` }}>
                  <th scope="row" style={{ "--depth": Math.min(call.depth, DEEPEST_INDENT) }}>
                    {parents.has(call) ? (
                      <button aria-expanded={!closed.has(call)} onClick={() => toggle(call)}>
                        <Icon name={closed.has(call) ? "right" : "down"} />
                        {name}
                      </button>
                    ) : (
                      name
                    )}
                  </th>
                  <td class="number total">{time(call, call.total_ms)}</td>
                  <td class="number">{time(call, call.self_ms)}</td>
                  <td class="number">
                    {call.depth > 0 && (call.sampled ? text.flame.samples(call.count) : number(call.count))}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
      <p class="footnote">
        {words.caption} {calls.some((call) => call.sampled) && words.sampled}
      </p>
    </div>
  );
}
