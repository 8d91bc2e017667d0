import { keepWith } from "../browser/storage";
import { apiUrl, send } from "./api";
import { tellFailure } from "./toasts";

/** The latest value of each name that is not on its way yet. */
const unsent = new Map<string, string>();
let sending = Promise.resolve();
let waiting = 0;
let failing = false;

async function sendNext(name: string): Promise<void> {
  const value = unsent.get(name);
  if (value === undefined) return;
  unsent.delete(name);
  try {
    await send("POST", apiUrl(["settings"]), { name, value });
    failing = false;
  } catch (thrown) {
    if (!failing) tellFailure(thrown);
    failing = true;
  }
}

/** One at a time, so that an older value cannot overtake a newer one. */
export function keepSettingsOnServer(): void {
  keepWith((name, value) => {
    unsent.set(name, value);
    waiting++;
    return (sending = sending.then(() => sendNext(name)).finally(() => waiting--));
  });
  addEventListener("beforeunload", (event) => waiting > 0 && event.preventDefault());
}
