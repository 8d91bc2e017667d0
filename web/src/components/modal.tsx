import { type ComponentChildren, type ComponentType, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { text } from "../text/messages";
import { IconButton } from "./icon";
import { createStore, useStore } from "../browser/store";

interface Props {
  title: string;
  caption?: ComponentChildren;
  /** Without it, as wide as the window. */
  size?: "small" | "medium";
  tools?: ComponentChildren;
  /** It holds something typed and not saved, so only its own buttons close it. */
  unsaved?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

const DOUBLE_CLICK_MS = 400;

/** Their ids, the top one last. */
export const openDialogs = createStore<string[]>([]);
/** What must be seen and used while a dialog is open, which makes all outside it inert. */
export const AboveDialogs = createContext<ComponentType>(() => null);

export function Modal({ title, caption, size, tools, unsaved, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [openedAt] = useState(() => performance.now());
  const [warned, setWarned] = useState(false);
  const Above = useContext(AboveDialogs);
  const isOnTop = useStore(openDialogs).at(-1) === id;
  // Closing it before it is removed gives the focus back to what opened it.
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    (element?.querySelector<HTMLElement>("[autofocus]") ?? element)?.focus();
    if (element) openDialogs.set([...openDialogs.get(), id]);
    return () => {
      openDialogs.set(openDialogs.get().filter((each) => each !== id));
      element?.close();
    };
  }, []);

  function dismiss(event: Event): void {
    if (event.target !== dialog.current) return;
    event.preventDefault();
    // The second click of the double click that opened it is no wish to close it.
    const isEcho = event.type !== "cancel" && event.timeStamp - openedAt < DOUBLE_CLICK_MS;
    if (unsaved) setWarned(true);
    else if (!isEcho) onClose();
  }
  return (
    <dialog
      ref={dialog}
      class={size}
      tabIndex={-1}
      aria-labelledby={id}
      onCancel={dismiss}
      onPointerDown={dismiss}
      // A browser closes it anyway at the second Escape.
      onClose={() => dialog.current?.isConnected && dialog.current.showModal()}
    >
      <header>
        <div>
          <h2 id={id}>{title}</h2>
          {caption && <p>{caption}</p>}
          {warned && unsaved && (
            <p class="unsaved" role="alert">
              {text.unsaved}
            </p>
          )}
        </div>
        {tools}
        <IconButton icon="close" label={text.close} onClick={onClose} />
      </header>
      {children}
      {isOnTop && <Above />}
    </dialog>
  );
}
