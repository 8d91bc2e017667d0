import { asError } from "../browser/load";
import { createStore, useStore } from "../browser/store";
import { Icon, IconButton } from "../components/icon";
import { Prose } from "../components/prose";
import { text } from "../text/messages";
import { fixOf } from "./states";
import { openDialogs } from "../components/modal";

interface Toast {
  title: string;
  body?: string;
  /** It then stays until closed. */
  failure?: boolean;
  action?: { label: string; run: () => void };
}

const SHOWN_MS = 12_000;
const MOST = 4;
const toasts = createStore<Toast[]>([]);
const dismiss = (toast: Toast): void => toasts.set(toasts.get().filter((each) => each !== toast));

export function tell(toast: Toast): void {
  // A failure is not pushed out by good news.
  const all = [...toasts.get().filter(({ title }) => title !== toast.title), toast];
  const oldest = all.length > MOST && (all.slice(0, -1).find(({ failure }) => !failure) ?? all[0]);
  toasts.set(all.filter((each) => each !== oldest));
  if (!toast.failure) setTimeout(() => dismiss(toast), SHOWN_MS);
}

/** For the `catch` of something that the user asked for. */
export function tellFailure(thrown: unknown): void {
  const error = asError(thrown);
  tell({ title: error.message, body: fixOf(error), failure: true });
}

/** Slow work leads on to its result only if the user is still at `here`, and in no dialog. Else it offers to. */
export function goIfStill(here: string | null, run: () => void, title: string): void {
  if (location.hash === here && openDialogs.get().length === 0) run();
  else tell({ title, action: { label: text.record.open, run } });
}

export function Toasts() {
  function act(toast: Toast): void {
    dismiss(toast);
    toast.action?.run();
  }
  return (
    <div class="toasts" role="status">
      {useStore(toasts).map((toast) => (
        <div key={toast} class={`card toast ${toast.failure ? "failure" : ""}`}>
          {toast.failure && <Icon name="warning" />}
          <div>
            <strong class="sentence">
              <Prose words={toast.title} />
            </strong>
            {toast.body && (
              <p class="muted">
                <Prose words={toast.body} />
              </p>
            )}
          </div>
          {toast.action && (
            <button class="button" onClick={() => act(toast)}>
              {toast.action.label}
            </button>
          )}
          <IconButton icon="close" label={text.close} onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
