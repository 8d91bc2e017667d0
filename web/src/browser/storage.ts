// A browser may refuse storage, as to a file or in a private window. A choice then lasts as long as the page.

export function recall(name: string): string | null {
  try {
    return localStorage.getItem(`frameowl.${name}`);
  } catch {
    return null;
  }
}

export function remember(name: string, value: string): void {
  try {
    localStorage.setItem(`frameowl.${name}`, value);
  } catch {
    return;
  }
}
