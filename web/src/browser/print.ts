import { createStore } from "./store";

export const printing = createStore(false);

/** Paper is white, and cannot be unfolded. */
export function printInLight(): void {
  const { dataset } = document.documentElement;
  let restore = (): void => undefined;
  addEventListener("beforeprint", () => {
    const { theme } = dataset;
    const folded = [...document.querySelectorAll<HTMLDetailsElement>(".standing-out details:not([open])")];
    dataset.theme = "light";
    printing.set(true);
    for (const each of folded) each.open = true;
    restore = () => {
      dataset.theme = theme;
      printing.set(false);
      for (const each of folded) each.open = false;
    };
  });
  addEventListener("afterprint", () => restore());
}
