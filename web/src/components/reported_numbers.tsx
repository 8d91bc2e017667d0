import type { App } from "../data/model";
import { number, spaced } from "../text/format";
import { text } from "../text/messages";
import { Section } from "./section";
import { catalog } from "../text/catalog";

/** Numbers that only its kind of file has. */
export function ReportedNumbers({ app }: { app: App }) {
  const values = Object.entries(app.reported);
  if (values.length === 0) return null;
  return (
    <Section title={text.reported.title} caption={text.reported.caption}>
      <dl class="reported padded">
        {values.map(([name, value]) => (
          <div key={name}>
            <dt title={name}>
              {catalog.number(name) === name ? (
                <span translate={false}>{spaced(name)}</span>
              ) : (
                catalog.number(name)
              )}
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
