import type { ComponentChildren } from "preact";
import type { Load } from "../browser/load";
import { Icon, type IconName } from "../components/icon";
import { Prose } from "../components/prose";
import { text } from "../text/messages";
import { ApiError } from "./api";

interface EmptyProps {
  icon: IconName;
  title: string;
  /** What to do next. */
  body: string;
  /** Buttons that do it. */
  children?: ComponentChildren;
}

export function Empty({ icon, title, body, children }: EmptyProps) {
  return (
    <div class="state">
      <Icon name={icon} />
      <h2>{title}</h2>
      <p>{body}</p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Waiting({ label = text.loading }: { label?: string }) {
  return (
    <div class="state waiting" role="status">
      <i class="spinner" />
      {label}
    </div>
  );
}

export const fixOf = (error: Error): string => (error instanceof ApiError ? error.fix : "");

export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  return (
    <div class="state failure" role="alert">
      <Icon name="warning" />
      <h2 class="sentence">{error.message}</h2>
      <p>
        <Prose words={fixOf(error)} />
      </p>
      {onRetry && (
        <div class="row">
          <button class="button" onClick={onRetry}>
            {text.retry}
          </button>
        </div>
      )}
    </div>
  );
}

/** A failure of one part, said in its place. */
export function Fault({ error }: { error: Error | undefined }) {
  if (!error) return null;
  return (
    <div class="banner fault" role="alert">
      <Icon name="warning" />
      <div>
        <strong class="sentence">{error.message}</strong>
        <p>
          <Prose words={fixOf(error)} />
        </p>
      </div>
    </div>
  );
}

interface LoadedProps<Value> {
  load: Load<Value>;
  /** Said while waiting. */
  label?: string;
  children: (value: Value) => ComponentChildren;
}

export function Loaded<Value>({ load, label, children }: LoadedProps<Value>) {
  if (load.error) return <Failure error={load.error} onRetry={load.reload} />;
  return load.value === undefined ? <Waiting label={label} /> : <>{children(load.value)}</>;
}
