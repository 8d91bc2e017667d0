// What the benchmarks share.

/** Runs in the page. Resolves, in the frame after the canvas is painted, to the time since navigation. */
export const painted = (/** @type {string} */ selector) =>
  /** @type {Promise<number>} */ (
    new Promise((resolve) => {
      const check = () => {
        const canvas = document.querySelector(selector);
        const ready = canvas instanceof HTMLCanvasElement && canvas.style.height !== "" && canvas.width > 0;
        requestAnimationFrame(ready ? () => resolve(performance.now()) : check);
      };
      check();
    })
  );

/** `share` is 0.5 for the median. */
export const quantile = (/** @type {number[]} */ times, /** @type {number} */ share) =>
  Math.round([...times].sort((a, b) => a - b)[Math.ceil(times.length * share) - 1] ?? NaN);

/** Prints a figure, and fails the benchmark unless it `holds`. */
export function report(/** @type {string} */ figure, /** @type {boolean} */ holds) {
  console.log(`workbench: ${figure}${holds ? "" : ": MISSED"}`);
  if (!holds) process.exitCode = 1;
}

/**
 * Asks the server whose printed address is `url`; with a body, by POST.
 * @param {string} url @param {string} path @param {object} [body] @returns {Promise<unknown>}
 */
export async function ask(url, path, body) {
  const headers = { Authorization: `Bearer ${new URL(url).searchParams.get("token")}` };
  const post = body && { method: "POST", body: JSON.stringify(body) };
  const response = await fetch(new URL(`/api/${path}`, url), { headers, ...post });
  if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
  return response.json();
}
