import type { Thread, Threads } from "@api";
import { useState } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { Checkbox, SearchBox } from "../../components/fields";
import { Modal } from "../../components/modal";
import { text } from "../../text/messages";
import { threadName } from "../../text/names";
import { get } from "../api";
import { itemUrl } from "../library/items";
import { Loaded } from "../states";

interface Props {
  id: string;
  /** Its threads come first. */
  pid: number | undefined;
  chosen: number[];
  onChange: (chosen: number[]) => void;
  onClose: () => void;
}

export const MOST_THREADS = 64;
const MOST_LISTED = 200;

export function ThreadPicker({ id, pid, chosen, onChange, onClose }: Props) {
  const [query, setQuery] = useState("");
  const load = useLoad((signal) => get<Threads>(itemUrl(id, "threads"), signal), [id]);
  const [first] = useState(chosen);
  const rank = (thread: Thread): number => (first.includes(thread.id) ? 0 : thread.pid === pid ? 1 : 2);
  const found = (load.value?.threads ?? [])
    .filter(({ name, process, tid }) =>
      `${name} ${process} ${tid}`.toLowerCase().includes(query.trim().toLowerCase()),
    )
    .sort((a, b) => rank(a) - rank(b) || b.slices - a.slices);
  const toggle = (thread: number, on: boolean): void =>
    onChange(on ? [...chosen, thread].slice(-MOST_THREADS) : chosen.filter((each) => each !== thread));
  return (
    <Modal
      title={text.explain.threads}
      caption={text.explain.threadsCaption(chosen.length, MOST_THREADS)}
      size="medium"
      tools={<SearchBox label={text.explain.searchThreads} value={query} onChange={setQuery} />}
      onClose={onClose}
    >
      <Loaded load={load}>
        {() => (
          <div class="thread-picker">
            {found.slice(0, MOST_LISTED).map((thread) => (
              <Checkbox
                key={thread.id}
                label={threadName(thread)}
                note={`${thread.tid} · ${thread.process}`}
                value={chosen.includes(thread.id)}
                onChange={(on) => toggle(thread.id, on)}
              />
            ))}
            <p class="muted">
              {text.shown(Math.min(found.length, MOST_LISTED), load.value?.threads.length ?? 0)}
            </p>
          </div>
        )}
      </Loaded>
    </Modal>
  );
}
