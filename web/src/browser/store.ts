import { useLayoutEffect, useState } from "preact/hooks";

/** A value that components far apart share. */
export interface Store<Value> {
  get: () => Value;
  set: (value: Value) => void;
  /** Returns the way to stop. */
  listen: (listener: () => void) => () => void;
}

export function createStore<Value>(value: Value): Store<Value> {
  const listeners = new Set<() => void>();
  return {
    get: () => value,
    set(next) {
      value = next;
      for (const listener of [...listeners]) listener();
    },
    listen(listener) {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
  };
}

/** Unless it is `following`, it keeps the value that it had. */
export function useStore<Value>(store: Store<Value>, following = true): Value {
  const [kept, show] = useState(store.get);
  useLayoutEffect(() => {
    show(store.get);
    return following ? store.listen(() => show(store.get)) : undefined;
  }, [store, following]);
  return following ? store.get() : kept;
}
