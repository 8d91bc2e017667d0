import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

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

/** Counts up whenever colours or fonts change, which a canvas does not follow by itself. */
function useLook(): number {
  const [look, setLook] = useState(0);
  useEffect(() => {
    const changed = (): void => setLook((before) => before + 1);
    const observer = new MutationObserver(changed);
    observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    void document.fonts.ready.then(changed);
    return () => observer.disconnect();
  }, []);
  return look;
}

/** Calls `paint` on a blank canvas, again whenever one of `inputs` changes. */
export function useCanvas(
  width: number,
  height: number,
  paint: (surface: Surface) => void,
  inputs: unknown[],
): RefObject<HTMLCanvasElement> {
  const ref = useRef<HTMLCanvasElement>(null);
  const look = useLook();
  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context) return;
    canvas.width = Math.round(width * devicePixelRatio);
    canvas.height = Math.round(height * devicePixelRatio);
    canvas.style.height = `${height}px`;
    if (width === 0) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.textBaseline = "middle";
    const style = getComputedStyle(canvas);
    const colors: Record<string, string> = {};
    const color = (token: string): string => (colors[token] ??= style.getPropertyValue(`--${token}`));
    const font = (size: number, weight = 400): string => `${weight} ${size}px ${style.fontFamily}`;
    paint({ context, width, height, color, font });
  }, [width, height, look, ...inputs]);
  return ref;
}

/** As much of `label` as fits, or nothing if that would be a stump. */
export function fit(context: CanvasRenderingContext2D, label: string, room: number): string {
  const width = context.measureText(label).width;
  if (width <= room) return label;
  const letters = Math.floor((label.length * (room - 12)) / width);
  return letters < 3 ? "" : `${label.slice(0, letters)}…`;
}
