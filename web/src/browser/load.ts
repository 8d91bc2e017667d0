import { useEffect, useState } from "preact/hooks";

export interface Load<Value> {
  /** The last that came. It stays while the next one loads, so that nothing flickers. */
  value: Value | undefined;
  error: Error | undefined;
  busy: boolean;
  reload: () => void;
}

export const asError = (thrown: unknown): Error =>
  thrown instanceof Error ? thrown : new Error(String(thrown));

/** Calls `fetcher` again whenever one of `inputs` has changed and `delay` milliseconds have passed. */
export function useLoad<Value>(
  fetcher: (signal: AbortSignal) => Promise<Value>,
  inputs: unknown[],
  delay = 0,
): Load<Value> {
  const [state, setState] = useState<{ value?: Value; error?: Error; busy: boolean }>({ busy: true });
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const request = new AbortController();
    const { signal } = request;
    const start = (): void =>
      void fetcher(signal).then(
        (value) => signal.aborted || setState({ value, busy: false }),
        (thrown) => signal.aborted || setState({ error: asError(thrown), busy: false }),
      );
    setState((before) => (before.busy ? before : { value: before.value, busy: true }));
    const timer = setTimeout(start, state.value === undefined ? 0 : delay);
    return () => {
      clearTimeout(timer);
      request.abort();
    };
  }, [attempt, ...inputs]);
  return { value: state.value, error: state.error, busy: state.busy, reload: () => setAttempt((n) => n + 1) };
}
