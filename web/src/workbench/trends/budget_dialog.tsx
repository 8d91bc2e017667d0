import { useState } from "preact/hooks";
import { asError, useLoad } from "../../browser/load";
import { Field } from "../../components/fields";
import { Modal } from "../../components/modal";
import { text } from "../../text/messages";
import { apiUrl, get, send } from "../api";
import { Fault, Loaded } from "../states";

const words = text.trends;
const EXAMPLE = "[max]\nframe_time_p95_ms = 18\n\n[min]\nfps = 58";

export function BudgetDialog({ app, onClose }: { app: string; onClose: (saved: boolean) => void }) {
  const url = apiUrl(["budget"], { app });
  const stored = useLoad((signal) => get<{ text: string }>(url, signal), [url]);
  const [draft, setDraft] = useState<string>();
  const [error, setError] = useState<Error>();
  const save = (budget: string): void =>
    void send("POST", url, { text: budget }).then(
      () => onClose(true),
      (thrown) => setError(asError(thrown)),
    );
  return (
    <Modal
      title={words.budgetOf(app)}
      caption={words.budgetCaption}
      size="small"
      onClose={() => onClose(false)}
    >
      <Loaded load={stored}>
        {(budget) => (
          <div class="form">
            <Field label="TOML">
              <textarea
                class="input budget-text"
                rows={12}
                spellcheck={false}
                placeholder={EXAMPLE}
                value={draft ?? budget.text}
                onInput={(event) => setDraft(event.currentTarget.value)}
              />
            </Field>
            <Fault error={error} />
            <div class="row">
              <button class="button" onClick={() => onClose(false)}>
                {text.cancel}
              </button>
              <button class="button primary" onClick={() => save(draft ?? budget.text)}>
                {text.save}
              </button>
            </div>
          </div>
        )}
      </Loaded>
    </Modal>
  );
}
