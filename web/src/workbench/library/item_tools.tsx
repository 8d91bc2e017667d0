import type { Item } from "@api";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../../components/icon";
import { text } from "../../text/messages";
import { showDialog } from "../dialogs";
import { tellFailure } from "../toasts";
import { EditDialog } from "./edit_dialog";
import { ExportDialog, type Shown } from "./export_dialog";
import { remove } from "./items";

const words = text.library;

interface Props {
  item: Item;
  /** In a row of a table they are only icons. */
  inRow?: boolean;
  shown?: Shown;
  onDeleted?: () => void;
}

/** Export, edit and delete. */
export function ItemTools({ item, inRow, shown, onDeleted }: Props) {
  const [exporting, setExporting] = useState(false);
  return (
    <div class="item-tools">
      {inRow ? (
        <IconButton icon="download" label={words.export} onClick={() => setExporting(true)} />
      ) : (
        <button class="button" onClick={() => setExporting(true)}>
          <Icon name="download" />
          {words.export}
        </button>
      )}
      <IconButton
        icon="edit"
        label={words.edit}
        onClick={() => showDialog((onClose) => <EditDialog {...{ item, onClose }} />)}
      />
      <IconButton
        icon="trash"
        label={words.delete}
        disabled={item.state === "running"}
        onClick={() => void remove(item).then(onDeleted, tellFailure)}
      />
      {exporting && <ExportDialog {...{ item, shown }} onClose={() => setExporting(false)} />}
    </div>
  );
}
