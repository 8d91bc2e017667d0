import type { App } from "../data/model";
import { number } from "../text/format";
import { text } from "../text/messages";
import { Section } from "./section";
import { catalog } from "../text/catalog";

/** Numbers that only its kind of file has, under the names that `check` and `compare` take. */
export function ReportedNumbers({ app }: { app: App }) {
  const values = Object.entries(app.reported);
  if (values.length === 0) return null;
  return (
    <Section title={text.reported.title} caption={text.reported.caption}>
      <dl class="reported padded">
        {values.map(([name, value]) => (
          <div key={name}>
            <dt>
              {catalog.number(name) !== name && <span>{catalog.number(name)}</span>} <code>{name}</code>
            </dt>
            <dd>
              {typeof value === "number" ? (
                <strong>{number(value, Number.isInteger(value) ? 0 : 2)}</strong>
              ) : (
                <small>{catalog.reason(value.missing)}</small>
              )}
            </dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}
