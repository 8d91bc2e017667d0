import type { Deleted, Trash as Contents } from "@api";
import { go } from "../../browser/address";
import { useLoad } from "../../browser/load";
import { useStore } from "../../browser/store";
import { type Column, Table } from "../../components/table";
import { date } from "../../text/format";
import { text } from "../../text/messages";
import { apiUrl, get } from "../api";
import { libraryVersion } from "../events";
import { Empty, Loaded } from "../states";
import { tell, tellFailure } from "../toasts";
import { itemLink, restore } from "./items";

const words = text.library;

async function bringBack({ item: { id, name } }: Deleted): Promise<void> {
  await restore(id);
  tell({ title: words.restored(name), action: { label: text.record.open, run: () => go(itemLink(id)) } });
}

const COLUMNS: Column<Deleted>[] = [
  { title: words.name, cell: ({ item }) => <strong>{item.name}</strong> },
  { title: words.appAndBuild, cell: ({ item }) => `${item.app} ${item.build}` },
  { title: words.date, cell: ({ item }) => date(item.date_ms) },
  { title: words.keptUntil, cell: (each) => date(each.kept_until_ms) },
  {
    title: <span class="unseen">{words.actions}</span>,
    numeric: true,
    cell: (each) => (
      <button class="button" onClick={() => void bringBack(each).catch(tellFailure)}>
        {words.restore}
      </button>
    ),
  },
];

export function Trash() {
  const load = useLoad((signal) => get<Contents>(apiUrl(["trash"]), signal), [useStore(libraryVersion)]);
  return (
    <Loaded load={load}>
      {({ deleted }) =>
        deleted.length > 0 ? (
          <Table label={words.kinds.trash} columns={COLUMNS} rows={deleted} keyOf={({ item }) => item.id} />
        ) : (
          <Empty icon="trash" title={words.trashEmpty} body={words.trashEmptyBody} />
        )
      }
    </Loaded>
  );
}
