import type { ComponentChildren } from "preact";
import { Icon } from "./icon";

/** A label above its `<input class="input">`, select or textarea. */
export function Field({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

interface Props<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export function SearchBox({ label, value, onChange }: Props<string>) {
  return (
    <div class="search">
      <Icon name="search" />
      <input
        class="input"
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </div>
  );
}

export function Select({
  label,
  value,
  onChange,
  options,
}: Props<string> & { options: [value: string, title: string][] }) {
  return (
    <Field label={label}>
      <select class="input" value={value} onChange={(event) => onChange(event.currentTarget.value)}>
        {options.map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
    </Field>
  );
}

export function Checkbox({ label, value, onChange, note }: Props<boolean> & { note?: string }) {
  return (
    <label class="choice">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      <span>{label}</span>
      {note && <small>{note}</small>}
    </label>
  );
}
