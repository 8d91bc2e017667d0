import type { Health } from "@api";
import { catalog } from "../text/catalog";
import { text } from "../text/messages";
import { Icon } from "./icon";
import { Prose } from "./prose";

export function Banner({ title, lines }: { title: string; lines: string[] }) {
  return (
    <section class="banner" aria-label={title}>
      <Icon name="warning" />
      <div>
        <strong>{title}</strong>
        {lines.map((line) => (
          <p key={line}>
            <Prose words={line} />
          </p>
        ))}
      </div>
    </section>
  );
}

export const messagesOf = (health: Health, makingPartial: boolean): string[] =>
  health.problems.filter((each) => each.makes_partial === makingPartial).map((each) => each.message);

/** What a reader must know before any number. */
export function Warnings({ health, simulated }: { health: Health | undefined; simulated: boolean }) {
  const freezes = health?.problems.filter(({ kind }) => kind === "possible-freeze") ?? [];
  return (
    <>
      {health && !health.complete && <Banner title={text.health.partial} lines={messagesOf(health, true)} />}
      {simulated && <Banner title={text.health.simulated} lines={[text.health.simulatedBody]} />}
      {Boolean(health?.possible_freezes.length) && (
        <Banner title={text.health.mayBeFrozen} lines={freezes.map(({ message }) => message)} />
      )}
    </>
  );
}

/** What does not spoil the result, with `notes` on the app. */
export function HealthNotes({ health, notes, open }: { health: Health; notes: string[]; open: boolean }) {
  const lines = [...notes, ...messagesOf(health, false)];
  const unchecked = health.unchecked_causes.map((id) =>
    catalog.cause(id).title.replace(/^[A-Z](?![A-Z])/, (first) => first.toLowerCase()),
  );
  const heading = (
    <>
      <span class={health.complete ? "good" : ""}>
        <Icon name={health.complete ? "check" : "info"} />
        {health.complete ? text.health.complete : text.health.notesOnly}
      </span>
      {lines.length > 0 && <span>{text.health.notes(lines.length)}</span>}
      {unchecked.length > 0 && <span>{text.health.unchecked(unchecked.length)}</span>}
    </>
  );
  if (lines.length + unchecked.length === 0) return health.complete ? <p class="health">{heading}</p> : null;
  return (
    <details class="health-notes" open={open}>
      <summary class="health">
        {heading}
        <Icon name="down" />
      </summary>
      <ul>
        {lines.map((line) => (
          <li key={line}>
            <Prose words={line} />
          </li>
        ))}
        {unchecked.length > 0 && <li>{text.health.uncheckedBody(unchecked)}</li>}
      </ul>
    </details>
  );
}
