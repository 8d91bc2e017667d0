import type { App } from "../data/model";
import { unitOf } from "../recording/units";
import { number, spaced } from "../text/format";
import { text } from "../text/messages";
import { Section } from "./section";
import { catalog } from "../text/catalog";

function Amount({ id, value }: { id: string; value: number }) {
  const { label, size } = unitOf({ id, unit: catalog.unit(id) });
  return (
    <>
      <strong>{number(value / size, Number.isInteger(value / size) ? 0 : 2)}</strong>
      {label && <small> {label}</small>}
    </>
  );
}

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
                <Amount id={name} value={value} />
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
