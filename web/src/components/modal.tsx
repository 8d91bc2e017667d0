import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../text/messages";
import { IconButton } from "./icon";

interface Props {
  title: string;
  caption?: ComponentChildren;
  /** Without it, as wide as the window. */
  size?: "small" | "medium";
  tools?: ComponentChildren;
  onClose: () => void;
  children: ComponentChildren;
}

export function Modal({ title, caption, size, tools, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // Closing it before it is removed gives the focus back to what opened it.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (element?.querySelector<HTMLElement>("[autofocus]") ?? element)?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      class={size}
      tabIndex={-1}
      aria-labelledby={titleId}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      <header>
        <div>
          <h2 id={titleId}>{title}</h2>
          {caption && <p>{caption}</p>}
        </div>
        {tools}
        <IconButton icon="close" label={text.close} onClick={onClose} />
      </header>
      {children}
    </dialog>
  );
}
