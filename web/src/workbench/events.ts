// What the server tells by itself, kept where any page can read it.
import type { Attachment, CauseRanking, Live, Mark, Phones, ServerEvent, TickEvent } from "@api";
import { createStore, type Store } from "../browser/store";
import { text } from "../text/messages";
import { apiUrl, get } from "./api";
import { tell } from "./toasts";

/** What has come for a running recording since this page connected. */
export interface News {
  marks: Mark[];
  attachments: Attachment[];
  causes: CauseRanking | null;
}

/** Only the newest ticks are kept. */
export type Running = Live & { news: Store<News>; ticks: Store<TickEvent[]> };

export const KEPT_TICKS = 120;
const RETRY_MS = 1000;

/** `count` rises with each connection: what happened between two has to be fetched. */
export const connection = createStore({ count: 0, lost: false });
export const phones = createStore<Phones | undefined>(undefined);
export const running = createStore<Running[]>([]);
/** Rises whenever the library or a budget changes. */
export const libraryVersion = createStore(0);
/** Rises when this page saves a budget, whose target an analysis may rest on. */
export const budgetVersion = createStore(0);

const watch = (live: Live): Running => ({
  ...live,
  news: createStore<News>({ marks: [], attachments: [], causes: live.causes }),
  ticks: createStore<TickEvent[]>([]),
});
export const libraryChanged = (): void => libraryVersion.set(libraryVersion.get() + 1);

const inOrder = (all: Running[]): Running[] =>
  all.sort((a, b) => a.date_ms - b.date_ms || a.id.localeCompare(b.id));

export function started(live: Live): void {
  if (!running.get().some(({ id }) => id === live.id)) running.set(inOrder([...running.get(), watch(live)]));
}

export const stopped = (id: string): void => running.set(running.get().filter((live) => live.id !== id));

const liveOf = (id: string): Running | undefined => running.get().find((live) => live.id === id);

function addTick(id: string, tick: TickEvent): void {
  const ticks = liveOf(id)?.ticks;
  ticks?.set([...ticks.get(), tick].slice(-KEPT_TICKS));
}

function addNews(id: string, change: (news: News) => Partial<News>): void {
  const news = liveOf(id)?.news;
  news?.set({ ...news.get(), ...change(news.get()) });
}

function receive(event: ServerEvent): void {
  switch (event.type) {
    case "hello":
      running.set(inOrder(event.live.map(watch)));
      connection.set({ count: connection.get().count + 1, lost: false });
      get<Phones>(apiUrl(["phones"])).then(phones.set, () =>
        phones.set({ schema: 1, devices: [], notes: [] }),
      );
      return connection.get().count > 1 ? libraryChanged() : undefined;
    case "phones":
      return phones.set(event);
    case "started":
      return started(event.live);
    case "tick":
      return addTick(event.id, event);
    case "mark":
      return addNews(event.id, ({ marks }) => ({ marks: [...marks, event.mark] }));
    case "attachment":
      return addNews(event.id, ({ attachments }) => ({ attachments: [...attachments, event.attachment] }));
    case "causes":
      return addNews(event.id, () => ({ causes: event.causes }));
    case "stopped":
      if (event.error)
        tell({ title: text.record.ended(event.error.error), body: event.error.fix, failure: true });
      stopped(event.id);
      return libraryChanged();
    case "library":
      return libraryChanged();
  }
}

export function listen(): void {
  const socket = new WebSocket(`ws://${location.host}${apiUrl(["events"])}`);
  socket.onmessage = ({ data }: MessageEvent<string>) => receive(JSON.parse(data) as ServerEvent);
  socket.onclose = () => {
    connection.set({ ...connection.get(), lost: true });
    setTimeout(listen, RETRY_MS);
  };
}
