import type { Item, Status } from "@api";
import { useEffect, useRef, useState } from "preact/hooks";
import { go, link } from "../../browser/address";
import { asError } from "../../browser/load";
import { createStore, useStore } from "../../browser/store";
import { Icon } from "../../components/icon";
import { bytes } from "../../text/format";
import { text } from "../../text/messages";
import { ApiError, apiUrl, get, send } from "../api";
import { itemLink } from "../library/items";
import { fixOf } from "../states";
import { goIfStill, tell } from "../toasts";

const words = text.explain;
const reading = createStore<File | null>(null);

async function add(file: File): Promise<Item> {
  // A server that refuses a body halfway looks like one that is gone, so the size is checked here.
  const { upload_limit: limit } = await get<Status>(apiUrl(["status"]));
  if (file.size > limit) throw new ApiError(words.tooLarge(bytes(limit)), words.tooLargeFix, 413);
  return send<Item>(
    "POST",
    apiUrl(["library"], { name: file.name, written_ms: Math.max(0, file.lastModified) }),
    file,
  );
}

/** Adds them to the library, and opens the only one or the list. */
async function open(files: File[]): Promise<void> {
  const added: Item[] = [];
  const here = location.hash;
  for (const file of files) {
    reading.set(file);
    try {
      added.push(await add(file));
    } catch (thrown) {
      const error = asError(thrown);
      tell({
        title: words.refused(file.name),
        body: text.sentences(error.message, fixOf(error)),
        failure: true,
      });
    }
  }
  reading.set(null);
  const [first] = added;
  // These two show the new runs themselves.
  if (!first || ["compare", "trends"].some((page) => location.hash.startsWith(link([page])))) return;
  const run = (): void => go(added.length === 1 ? itemLink(first.id) : link(["library"]));
  goIfStill(here, run, text.library.added(added.map(({ name }) => name).join(", ")));
}

export function ChooseFiles({ label, primary }: { label: string; primary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function chosen({ currentTarget }: { currentTarget: HTMLInputElement }): void {
    void open([...(currentTarget.files ?? [])]);
    currentTarget.value = "";
  }
  return (
    <>
      <button class={primary ? "button primary" : "button"} onClick={() => input.current?.click()}>
        <Icon name="upload" />
        {label}
      </button>
      <input ref={input} type="file" multiple hidden onChange={chosen} />
    </>
  );
}

/** Takes files that are dropped anywhere on the page, and shows that they are being read. */
export function DropTarget() {
  const [over, setOver] = useState(false);
  const file = useStore(reading);
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: "dragover" | "dragleave" | "drop", handle: (event: DragEvent) => void): void =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle(event);
        },
        listening,
      );
    on("dragover", () => setOver(true));
    on("dragleave", (event) => setOver(event.relatedTarget !== null));
    on("drop", (event) => {
      setOver(false);
      void open([...(event.dataTransfer?.files ?? [])]);
    });
    return () => listening.abort();
  }, []);
  return (
    <div role="status">
      {(over || file) && (
        <div class="drop-cover">
          <div class="card state">
            {file ? <i class="spinner" /> : <Icon name="upload" />}
            <h2>{file ? words.reading(file.name, bytes(file.size)) : words.release}</h2>
            <p>{words.stays}</p>
          </div>
        </div>
      )}
    </div>
  );
}
