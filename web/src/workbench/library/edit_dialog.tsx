import type { Item } from "@api";
import { Field } from "../../components/fields";
import { text } from "../../text/messages";
import { apiUrl, send } from "../api";
import { FormDialog } from "../form_dialog";
import { splitTags, TagsField, TargetField, targetOf, withoutTarget, withTarget } from "./tags";

const words = text.library;

export function EditDialog({
  item,
  atTarget,
  onClose,
}: {
  item: Item;
  atTarget?: boolean;
  onClose: () => void;
}) {
  const tags = withoutTarget(item.tags);

  function save(field: (name: string) => string): Promise<unknown> {
    // A tag from elsewhere may hold a comma, so they are split only if they were changed.
    const list = field("tags") === tags.join(", ") ? tags : splitTags(field("tags"));
    return send("PATCH", apiUrl(["library", item.id]), {
      name: field("name").trim(),
      notes: field("notes"),
      tags: withTarget(list, field("target")),
    });
  }

  return (
    <FormDialog title={words.edit} onSave={save} onClose={onClose}>
      <Field label={words.name}>
        <input
          class="input"
          name="name"
          defaultValue={item.name}
          required
          pattern=".*\S.*"
          maxLength={200}
          autofocus={!atTarget}
        />
      </Field>
      <div class="tags-and-target">
        <TagsField typed={tags.join(", ")} />
        <TargetField typed={targetOf(item.tags)} autofocus={atTarget} />
      </div>
      <Field label={words.notes}>
        <textarea class="input" name="notes" defaultValue={item.notes} rows={5} maxLength={20000} />
      </Field>
    </FormDialog>
  );
}
