import type { Mark } from "@api";
import { useState } from "preact/hooks";
import { Icon, IconButton } from "../../components/icon";
import { clock } from "../../text/format";
import { text } from "../../text/messages";
import { send } from "../api";
import { showDialog } from "../dialogs";
import { FormDialog } from "../form_dialog";
import { tell, tellFailure } from "../toasts";
import { itemUrl } from "./items";

const words = text.library;

interface Props {
  id: string;
  marks: Mark[];
}

function MarksDialog({ id, marks, onClose }: Props & { onClose: () => void }) {
  const [removed, setRemoved] = useState<Mark[]>([]);

  async function rename(all: Mark[]): Promise<void> {
    for (const mark of all) await send("PATCH", itemUrl(id, "marks"), mark);
  }

  async function save(field: (name: string) => string): Promise<void> {
    const named = marks.map((mark, i) => ({
      ...mark,
      text: removed.includes(mark) ? "" : field(`${i}`).trim(),
    }));
    await rename(named.filter((mark, i) => mark.text !== marks[i]?.text));
    const run = (): void => void rename(removed).catch(tellFailure);
    if (removed.length > 0)
      tell({
        title: words.deleted(removed.map((mark) => mark.text).join(", ")),
        action: { label: words.undo, run },
      });
  }

  return (
    <FormDialog title={words.marks} caption={words.marksCaption} onSave={save} onClose={onClose}>
      {marks.map((mark, i) => {
        const label = words.markAt(words.markKinds[mark.kind] ?? "", clock(mark.t, 1));
        return (
          !removed.includes(mark) && (
            <div key={i} class="mark-field">
              <Icon name={mark.kind === "scene" ? "flag" : "pin"} />
              <span class="muted">{label}</span>
              <input
                class="input"
                name={`${i}`}
                aria-label={label}
                defaultValue={mark.text}
                required
                pattern=".*\S.*"
              />
              <IconButton
                icon="trash"
                label={words.removeMark(mark.text)}
                onClick={() => setRemoved([...removed, mark])}
              />
            </div>
          )
        );
      })}
    </FormDialog>
  );
}

/** Renames and removes what the user has marked in a recording, also while it runs. */
export function MarksButton({ id, marks: all }: Props) {
  const marks = all.filter(({ kind }) => kind in words.markKinds);
  if (marks.length === 0) return null;
  return (
    <button
      class="button"
      onClick={() => showDialog((onClose) => <MarksDialog {...{ id, marks, onClose }} />)}
    >
      <Icon name="edit" />
      {words.marks}
    </button>
  );
}
