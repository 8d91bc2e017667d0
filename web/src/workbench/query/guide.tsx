import type { NamedQuery, Queries } from "@api";
import { IconButton } from "../../components/icon";
import { Prose } from "../../components/prose";
import { Section } from "../../components/section";
import { text } from "../../text/messages";

const words = text.query;

interface ListProps {
  queries: NamedQuery[];
  onPick: (query: NamedQuery) => void;
  onRemove?: (query: NamedQuery) => void;
}

export function QueryList({ queries, onPick, onRemove }: ListProps) {
  return (
    <ul class="query-list">
      {queries.map((query) => (
        <li key={query.name}>
          <button title={query.sql} onClick={() => onPick(query)}>
            {query.name}
          </button>
          {onRemove && (
            <IconButton icon="trash" label={words.remove(query.name)} onClick={() => onRemove(query)} />
          )}
        </li>
      ))}
    </ul>
  );
}

export function Schema({ tables }: Pick<Queries, "tables">) {
  return (
    <Section title={words.tables}>
      <div class="query-tables">
        {tables.map(({ name, about, columns }) => (
          <details key={name}>
            <summary>{name}</summary>
            <p>
              <Prose words={about} />
            </p>
            <code>{columns.join(", ")}</code>
          </details>
        ))}
      </div>
    </Section>
  );
}
