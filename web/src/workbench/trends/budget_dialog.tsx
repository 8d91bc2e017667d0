import type { Text } from "@api";
import { Field } from "../../components/fields";
import { Icon } from "../../components/icon";
import { text } from "../../text/messages";
import { ApiError, apiUrl, get, send } from "../api";
import { showDialog } from "../dialogs";
import { budgetVersion, libraryChanged } from "../events";
import { FormDialog } from "../form_dialog";
import { tellFailure } from "../toasts";

const words = text.trends;
const EXAMPLE = `[min]\nfps = 58\n\n[max]\nframe_time_p95_ms = "18 ms"\nandroid.app.memory.resident = "600 MiB"`;

const hasIdleLimits = (error: Error | undefined): boolean =>
  error instanceof ApiError && error.status === 409;

function BudgetDialog({ app, stored, onClose }: { app: string; stored: string; onClose: () => void }) {
  async function save(field: (name: string) => string, failure: Error | undefined): Promise<void> {
    await send("POST", apiUrl(["budget"], { app }), { text: field("text"), strict: !hasIdleLimits(failure) });
    budgetVersion.set(budgetVersion.get() + 1);
    libraryChanged();
  }

  return (
    <FormDialog
      title={words.budgetOf(app)}
      caption={words.budgetCaption}
      saveAfter={(error) => (hasIdleLimits(error) ? words.saveAnyway : undefined)}
      onSave={save}
      onClose={onClose}
    >
      <Field label={words.limits}>
        <textarea
          class="input budget-text"
          name="text"
          rows={10}
          spellcheck={false}
          placeholder={EXAMPLE}
          defaultValue={stored}
          autofocus
        />
      </Field>
      <small>
        {words.budgetHint}{" "}
        <a href="#/metrics?platform=runs" target="_blank">
          {text.manual.title}
        </a>
      </small>
    </FormDialog>
  );
}

export function BudgetButton({ app }: { app: string }) {
  async function open(): Promise<void> {
    const stored = (await get<Text>(apiUrl(["budget"], { app }))).text;
    showDialog((onClose) => <BudgetDialog {...{ app, stored, onClose }} />);
  }

  return (
    <button class="button" onClick={() => void open().catch(tellFailure)}>
      <Icon name="edit" />
      {words.budget}
    </button>
  );
}
