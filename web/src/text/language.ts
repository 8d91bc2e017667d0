import { recall, remembered } from "../browser/storage";

export type Language = "en" | "zh";

/**
 * The address's `?lang=`, else that which a report was made in, else the last choice, else the browser's. It
 * holds until the page loads again.
 */
export const language: Language = (
  new URLSearchParams(location.search).get("lang") ??
  document.getElementById("data")?.lang ??
  recall("language") ??
  navigator.language
).startsWith("zh")
  ? "zh"
  : "en";

document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";

export async function switchTo(next: Language): Promise<void> {
  await remembered("language", next);
  const address = new URL(location.href);
  address.searchParams.set("lang", next);
  location.replace(address);
}

/** One row of the table of messages: English, and Simplified Chinese. */
export function say(en: string, zh: string): string;
export function say<Args extends unknown[]>(
  en: (...args: Args) => string,
  zh: NoInfer<(...args: Args) => string>,
): (...args: Args) => string;
export function say<Message>(en: Message, zh: Message): Message {
  return language === "zh" ? zh : en;
}
