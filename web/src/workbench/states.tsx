import type { ComponentChildren } from "preact";
import type { Load } from "../browser/load";
import { Icon, type IconName } from "../components/icon";
import { Prose } from "../components/prose";
import { text } from "../text/messages";
import { ApiError } from "./api";
import { link } from "../browser/address";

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
      <p>
        <Prose words={body} />
      </p>
      {children && <div class="row">{children}</div>}
    </div>
  );
}

export function Waiting({
  label = text.loading,
  children,
}: {
  label?: string;
  children?: ComponentChildren;
}) {
  return (
    <div class="state waiting" role="status">
      <i class="spinner" />
      {label}
      {children}
    </div>
  );
}

export const fixOf = (error: Error): string => (error instanceof ApiError ? error.fix : "");

export function Failure({ error, onRetry }: { error: Error; onRetry?: () => void }) {
  return (
    <div class="state failure" role="alert">
      <Icon name="warning" />
      <h2 class="sentence">
        <Prose words={error.message} />
      </h2>
      <p>
        <Prose words={fixOf(error)} />
      </p>
      <div class="row">
        {error instanceof ApiError && error.status === 404 ? (
          <>
            <a class="button" href={link(["library"])}>
              {text.library.title}
            </a>
            <a class="button" href={link(["library"], { kind: "trash" })}>
              {text.library.kinds.trash}
            </a>
          </>
        ) : (
          onRetry && (
            <button class="button" onClick={onRetry}>
              {text.retry}
            </button>
          )
        )}
      </div>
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
        <strong class="sentence">
          <Prose words={error.message} />
        </strong>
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
  if (load.value === undefined) return <Waiting label={label} />;
  return (
    <>
      {load.busy && <div class="reloading" role="progressbar" aria-label={label ?? text.loading} />}
      {children(load.value)}
    </>
  );
}
