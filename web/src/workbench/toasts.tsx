import { asError } from "../browser/load";
import { createStore, useStore } from "../browser/store";
import { Icon, IconButton } from "../components/icon";
import { Prose } from "../components/prose";
import { text } from "../text/messages";
import { fixOf } from "./states";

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
  toasts.set([...toasts.get(), toast].slice(-MOST));
  if (!toast.failure) setTimeout(() => dismiss(toast), SHOWN_MS);
}

/** For the `catch` of something that the user asked for. */
export function tellFailure(thrown: unknown): void {
  const error = asError(thrown);
  tell({ title: error.message, body: fixOf(error), failure: true });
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
            <strong class="sentence">{toast.title}</strong>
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
