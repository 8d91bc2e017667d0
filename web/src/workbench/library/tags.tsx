import type { Item } from "@api";
import { Field } from "../../components/fields";
import { text } from "../../text/messages";
import { useItems } from "./items";

const words = text.library;
/** A run's target is one of its tags. */
const TARGET = "target_fps=";

export const targetOf = (tags: string[]): string =>
  tags.find((tag) => tag.startsWith(TARGET))?.slice(TARGET.length) ?? "";
export const withoutTarget = (tags: string[]): string[] => tags.filter((tag) => !tag.startsWith(TARGET));
export const withTarget = (tags: string[], fps: string): string[] =>
  fps ? [...withoutTarget(tags), TARGET + fps] : tags;
export const tagName = (tag: string): string =>
  tag.startsWith(TARGET) ? words.targetTag(targetOf([tag])) : tag;

export const splitTags = (typed: string): string[] =>
  [...new Set(typed.split(/[,，]/).map((tag) => tag.trim()))].filter(Boolean);

interface FieldProps {
  typed: string;
  onInput?: (typed: string) => void;
  autofocus?: boolean;
}

export function TagsField({ typed, onInput }: FieldProps) {
  return (
    <Field label={words.tags}>
      <input
        class="input"
        name="tags"
        defaultValue={typed}
        placeholder={words.tagsExample}
        onInput={(event) => onInput?.(event.currentTarget.value)}
      />
    </Field>
  );
}

export function TargetField({ typed, onInput, autofocus }: FieldProps) {
  return (
    <Field label={words.target}>
      <input
        class="input"
        name="target"
        type="number"
        min={1}
        max={1000}
        step="any"
        defaultValue={typed}
        placeholder={words.noTarget}
        autofocus={autofocus}
        onInput={(event) => onInput?.(event.currentTarget.value)}
      />
    </Field>
  );
}

const tagsIn = (items: Item[]): string[] => items.flatMap((item) => item.tags);

/** Chooses the items that have one whole tag. */
export function TagFilter({ value, onChange }: { value: string; onChange: (tag: string) => void }) {
  const tags = [...new Set([...tagsIn(useItems("").value ?? []), value])]
    .filter(Boolean)
    .sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
  if (tags.length === 0) return null;
  return (
    <select
      class="input tag-filter"
      aria-label={words.tag}
      value={value}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <option value="">{words.anyTag}</option>
      {tags.map((tag) => (
        <option key={tag} value={tag}>
          {tagName(tag)}
        </option>
      ))}
    </select>
  );
}
