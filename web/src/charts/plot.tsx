import type { ComponentChildren, RefObject } from "preact";
import { useId, useRef, useState } from "preact/hooks";
import { clamp } from "../data/lists";
import type { Span } from "../data/model";
import { timeScale } from "./scale";
import { type Zoom, zoomByKey } from "./zoom";

export interface Point {
  x: number;
  y: number;
}

interface Props {
  element: RefObject<HTMLDivElement>;
  width: number;
  zoom: Zoom;
  drag: "select" | "pan";
  label: string;
  role: string;
  keys: string;
  /** What the zoom keys keep in place. */
  cursor: Span | undefined;
  clickable?: boolean;
  onPoint: (point: Point | null) => void;
  onPick: (point: Point) => void;
  /** True if it used the key. */
  onKey: (event: KeyboardEvent) => boolean;
  children: ComponentChildren;
}

const DRAG_FROM_PIXELS = 4;

/** An area with time along it, which the mouse, a finger and the keyboard can point at, pan and zoom. */
export function Plot(props: Props) {
  const { element, zoom } = props;
  const scale = timeScale(zoom.view, props.width);
  const press = useRef<{ x: number; view: Span; dragged: boolean } | null>(null);
  const [selection, setSelection] = useState<Span | null>(null);
  const keysId = useId();

  function pointOf(event: MouseEvent): Point {
    const box = element.current?.getBoundingClientRect() ?? new DOMRect();
    return { x: clamp(event.clientX - box.left, 0, props.width), y: event.clientY - box.top };
  }

  function down(event: PointerEvent): void {
    if (event.button !== 0) return;
    press.current = { x: pointOf(event).x, view: zoom.view, dragged: false };
    element.current?.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent): void {
    const point = pointOf(event);
    const from = press.current;
    if (from && Math.abs(point.x - from.x) >= DRAG_FROM_PIXELS) from.dragged = true;
    props.onPoint(from?.dragged ? null : point);
    if (!from?.dragged) return;
    if (props.drag === "select") {
      setSelection({ start: Math.min(from.x, point.x), end: Math.max(from.x, point.x) });
    } else {
      const shift = scale.time(from.x) - scale.time(point.x);
      zoom.show({ start: from.view.start + shift, end: from.view.end + shift });
    }
  }

  function release(): void {
    press.current = null;
    setSelection(null);
  }

  function up(event: PointerEvent): void {
    if (selection) zoom.show({ start: scale.time(selection.start), end: scale.time(selection.end) });
    else if (press.current && !press.current.dragged) props.onPick(pointOf(event));
    release();
  }

  // A plain turn of the wheel is left to scroll the page.
  function wheel(event: WheelEvent): void {
    if (event.ctrlKey || event.metaKey) {
      zoom.scale(Math.exp(clamp(event.deltaY, -40, 40) / 100), scale.time(pointOf(event).x));
    } else if (zoom.zoomed && Math.abs(event.deltaX) > Math.abs(event.deltaY)) {
      zoom.pan(scale.time(event.deltaX) - scale.time(0));
    } else {
      return;
    }
    event.preventDefault();
  }

  function key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (props.onKey(event) || zoomByKey(zoom, event.key, props.cursor)) event.preventDefault();
  }

  return (
    <div
      ref={element}
      class={`plot plot-${props.clickable ? "clickable" : props.drag}`}
      tabIndex={0}
      role="application"
      aria-roledescription={props.role}
      aria-label={props.label}
      aria-describedby={keysId}
      onPointerDown={down}
      onPointerMove={move}
      onPointerUp={up}
      onPointerCancel={release}
      onPointerLeave={(event) => event.pointerType === "mouse" && props.onPoint(null)}
      onBlur={() => props.onPoint(null)}
      onWheel={wheel}
      onKeyDown={key}
    >
      {props.children}
      {selection && (
        <div
          class="plot-selection"
          style={{ left: selection.start, width: selection.end - selection.start }}
        />
      )}
      <span id={keysId} hidden>
        {props.keys}
      </span>
    </div>
  );
}
