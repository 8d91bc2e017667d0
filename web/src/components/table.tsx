import type { ComponentChildren } from "preact";

export interface Column<Row> {
  title: ComponentChildren;
  /** Aligned to the right. */
  numeric?: boolean;
  cell: (row: Row) => ComponentChildren;
}

interface Props<Row> {
  label: string;
  /** The first names its row. */
  columns: Column<Row>[];
  rows: Row[];
  keyOf?: (row: Row) => string;
}

/** It scrolls sideways where it does not fit. */
export function Table<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  const classOf = (column: Column<Row>): string | undefined => (column.numeric ? "number" : undefined);
  return (
    <div class="table-pane" tabIndex={0} role="group" aria-label={label}>
      <table class="table">
        <thead>
          <tr>
            {columns.map((column, index) => (
              <th key={index} scope="col" class={classOf(column)}>
                {column.title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={keyOf?.(row) ?? place}>
              {columns.map((column, index) => {
                const Cell = index === 0 ? "th" : "td";
                return (
                  <Cell key={index} scope={index === 0 ? "row" : undefined} class={classOf(column)}>
                    {column.cell(row)}
                  </Cell>
                );
              })}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
