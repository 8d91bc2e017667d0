import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { asError } from "../browser/load";
import { Modal } from "../components/modal";
import { text } from "../text/messages";
import { Fault } from "./states";

interface Props {
  title: string;
  caption?: string;
  /** The button's words after that failure. */
  saveAfter?: (error: Error) => string | undefined;
  /** Is given the fields by name, and the failure that the user has seen of these very values. */
  onSave: (field: (name: string) => string, failure: Error | undefined) => Promise<unknown>;
  onClose: () => void;
  children: ComponentChildren;
}

/** What is typed in it stays until it is saved or cancelled. */
export function FormDialog({ title, caption, saveAfter, onSave, onClose, children }: Props) {
  const [unsaved, setUnsaved] = useState(false);
  const [saving, setSaving] = useState(false);
  const [error, setError] = useState<Error>();

  function save(event: SubmitEvent): void {
    event.preventDefault();
    const form = new FormData(event.currentTarget as HTMLFormElement);
    setSaving(true);
    onSave((name) => form.get(name) as string, error)
      .then(onClose, (thrown) => setError(asError(thrown)))
      .finally(() => setSaving(false));
  }

  function edited(): void {
    setUnsaved(true);
    setError(undefined);
  }

  return (
    <Modal {...{ title, caption, unsaved, onClose }} size="small">
      <form class="form" onSubmit={save} onInput={edited}>
        {children}
        <Fault error={error} />
        <div class="row">
          <button type="button" class="button" onClick={onClose}>
            {text.cancel}
          </button>
          <button class="button primary" disabled={saving}>
            {saving && <i class="spinner" />}
            {(error && saveAfter?.(error)) ?? text.save}
          </button>
        </div>
      </form>
    </Modal>
  );
}
