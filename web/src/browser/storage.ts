// What a page keeps for its user. A browser files its storage by port, which is new at each start, so the
// workbench gets its settings with the page and has the server keep them.

function served(): Record<string, string> | undefined {
  const json = document.getElementById("settings")?.textContent;
  return json ? (JSON.parse(json) as { settings: Record<string, string> }).settings : undefined;
}

const settings = served();
let keep: (name: string, value: string) => Promise<unknown> = () => Promise.resolve();

export const keepWith = (keeper: typeof keep): void => void (keep = keeper);

// A browser may refuse storage, as to a file or in a private window. A choice then lasts as long as the page.

export function recall(name: string): string | null {
  if (settings?.[name]) return settings[name];
  try {
    return localStorage.getItem(`frameowl.${name}`);
  } catch {
    return null;
  }
}

/** Resolves once it is kept. An empty value is forgotten. */
export async function remembered(name: string, value: string): Promise<void> {
  if (settings) settings[name] = value;
  try {
    if (settings) localStorage.removeItem(`frameowl.${name}`);
    else localStorage.setItem(`frameowl.${name}`, value);
  } catch {
    // The server may still take it.
  }
  await keep(name, value);
}

export const remember = (name: string, value: string): void => void remembered(name, value);
