import type { Item } from "@api";
import { useState } from "preact/hooks";
import { asError } from "../../browser/load";
import { Field } from "../../components/fields";
import { Icon, IconButton } from "../../components/icon";
import { Modal } from "../../components/modal";
import { text } from "../../text/messages";
import { apiUrl, send } from "../api";
import { Fault } from "../states";
import { tellFailure } from "../toasts";
import { itemUrl, remove } from "./items";

const words = text.library;
type Format = keyof typeof words.formats;
const FORMATS: Record<Item["kind"], Format[]> = {
  recording: ["html", "xlsx", "csv", "jsonl", "json", "perfetto", "sqlite", "recording"],
  trace: ["html", "frames", "json", "trace"],
};

interface DialogProps {
  item: Item;
  onClose: () => void;
}

function ExportDialog({ item, onClose }: DialogProps) {
  const url = (format: Format): string =>
    format === item.kind ? itemUrl(item.id, "file") : itemUrl(item.id, "export", { format });
  return (
    <Modal title={words.export} caption={item.name} size="small" onClose={onClose}>
      <ul class="formats">
        {FORMATS[item.kind].map((format) => (
          <li key={format}>
            <a href={url(format)} download>
              <strong>{words.formats[format].name}</strong>
              <small>{words.formats[format].about}</small>
              <Icon name="download" />
            </a>
          </li>
        ))}
      </ul>
    </Modal>
  );
}

function EditDialog({ item, onClose }: DialogProps) {
  const [error, setError] = useState<Error>();
  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    const [name = "", tags = "", notes] = ["name", "tags", "notes"].map((field) => form.get(field) as string);
    // A tag from elsewhere may hold a comma, so they are split only if they were changed.
    const changed = tags !== item.tags.join(", ");
    const list = changed
      ? tags
          .split(/[,，]/)
          .map((tag) => tag.trim())
          .filter(Boolean)
      : undefined;
    send("PATCH", apiUrl(["library", item.id]), { name: name.trim(), notes, tags: list }).then(
      onClose,
      (thrown) => setError(asError(thrown)),
    );
  }
  return (
    <Modal title={words.edit} size="small" onClose={onClose}>
      <form class="form" onSubmit={save}>
        <Field label={words.name}>
          <input class="input" name="name" defaultValue={item.name} required maxLength={200} autofocus />
        </Field>
        <Field label={words.tags}>
          <input
            class="input"
            name="tags"
            defaultValue={item.tags.join(", ")}
            placeholder={words.tagsExample}
          />
        </Field>
        <Field label={words.notes}>
          <textarea class="input" name="notes" defaultValue={item.notes} rows={5} maxLength={20000} />
        </Field>
        <Fault error={error} />
        <div class="row">
          <button type="button" class="button" onClick={onClose}>
            {text.cancel}
          </button>
          <button class="button primary">{text.save}</button>
        </div>
      </form>
    </Modal>
  );
}

/** Export, edit and delete. In a row of a table they are only icons. */
export function ItemTools({
  item,
  inRow,
  onDeleted,
}: {
  item: Item;
  inRow?: boolean;
  onDeleted?: () => void;
}) {
  const [open, setOpen] = useState<"export" | "edit" | null>(null);
  const dialog = { item, onClose: () => setOpen(null) };
  return (
    <div class="item-tools">
      {inRow ? (
        <IconButton icon="download" label={words.export} onClick={() => setOpen("export")} />
      ) : (
        <button class="button" onClick={() => setOpen("export")}>
          <Icon name="download" />
          {words.export}
        </button>
      )}
      <IconButton icon="edit" label={words.edit} onClick={() => setOpen("edit")} />
      <IconButton
        icon="trash"
        label={words.delete}
        disabled={item.state === "running"}
        onClick={() => void remove(item).then(onDeleted, tellFailure)}
      />
      {open === "export" && <ExportDialog {...dialog} />}
      {open === "edit" && <EditDialog {...dialog} />}
    </div>
  );
}
