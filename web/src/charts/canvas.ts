import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useInSight } from "../browser/sight";
import { createStore, useStore } from "../browser/store";
import { printing } from "../browser/print";

export interface Surface {
  context: CanvasRenderingContext2D;
  width: number;
  height: number;
  /** The value of a CSS variable, named without its dashes. */
  color: (token: string) => string;
  font: (size: number, weight?: number) => string;
}

export function useWidth(element: RefObject<HTMLElement>): number {
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setWidth(element.current?.clientWidth ?? 0));
    if (element.current) observer.observe(element.current);
    return () => observer.disconnect();
  }, [element]);
  return width;
}

/** Asking for a style in the middle of an update makes the browser work all of them out, so they are kept. */
function readLook(): Pick<Surface, "color" | "font"> {
  const values: Record<string, string> = {};
  const value = (name: string): string =>
    (values[name] ??= getComputedStyle(document.body).getPropertyValue(name));
  return {
    color: (token) => value(`--${token}`),
    font: (size, weight = 400) => `${weight} ${size}px ${value("font-family")}`,
  };
}

/** Is new whenever colours or fonts change, which a canvas does not follow by itself. */
const look = createStore(readLook());
const lookChanged = (): void => look.set(readLook());
new MutationObserver(lookChanged).observe(document.documentElement, { attributeFilter: ["data-theme"] });
document.fonts.addEventListener("loadingdone", lookChanged);

/** A canvas out of sight waits until its inputs have been still for this long. A printout has it too. */
const UNSEEN_DELAY_MS = 300;

/** Calls `paint` on a blank canvas, again whenever one of `inputs` changes. */
export function useCanvas(
  width: number,
  height: number,
  paint: (surface: Surface) => void,
  inputs: unknown[],
): RefObject<HTMLCanvasElement> {
  const ref = useRef<HTMLCanvasElement>(null);
  const style = useStore(look);
  const isPrinted = useStore(printing);
  const inSight = useInSight(ref) || isPrinted;
  const job = useMemo(() => ({ done: false }), [width, height, style, ...inputs]);
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context || job.done) return;
    canvas.style.height = `${height}px`;
    const repaint = (): void => {
      job.done = true;
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      if (width === 0) return;
      context.scale(devicePixelRatio, devicePixelRatio);
      context.textBaseline = "middle";
      paint({ context, width, height, ...style });
    };
    if (inSight) return repaint();
    const timer = setTimeout(repaint, UNSEEN_DELAY_MS);
    return () => clearTimeout(timer);
  }, [job, inSight]);
  return ref;
}

/** As much of `label` as fits, or nothing if that would be a stump. */
export function fit(context: CanvasRenderingContext2D, label: string, room: number): string {
  const width = context.measureText(label).width;
  if (width <= room) return label;
  const letters = Math.floor((label.length * (room - 12)) / width);
  return letters < 3 ? "" : `${label.slice(0, letters)}…`;
}
