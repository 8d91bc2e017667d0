import type { ComponentChildren } from "preact";
import { createStore, useStore } from "../browser/store";

const shown = createStore<ComponentChildren>(null);

/**
 * For a dialog in which the user types. It belongs to no page, and keeps what it was opened with, so nothing that
 * reloads, ends or arrives meanwhile can change or close it.
 */
export function showDialog(make: (onClose: () => void) => ComponentChildren): void {
  shown.set(make(() => shown.set(null)));
}

export const ShownDialog = () => <>{useStore(shown)}</>;
