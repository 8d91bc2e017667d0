import type { Match, TimelineWindow } from "@api";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../../browser/load";
import { useWindow } from "../../charts/window";
import type { Zoom } from "../../charts/zoom";
import { Icon } from "../../components/icon";
import { decodeTimeline } from "../../data/decode_timeline";
import { length } from "../../data/lists";
import type { App, Span } from "../../data/model";
import { text } from "../../text/messages";
import type { Focus } from "../../timeline/highlight";
import { TimelineView } from "../../timeline/timeline_view";
import { get } from "../api";
import { itemUrl } from "../library/items";
import { Loaded } from "../states";
import { SliceSearch } from "./slice_search";
import { MOST_THREADS, ThreadPicker } from "./thread_picker";

interface Props {
  id: string;
  app: App | undefined;
  zoom: Zoom;
  bounds: Span;
  subject: Span;
  share?: Focus;
  /** The ids of those to show first; else the app's busiest. */
  threads?: number[];
}

const PIXELS_PER_VIEW = 900;
const NO_FRAMES: App["frames"] = [];

const focusOn = ({ name, thread, ...evidence }: Match): Focus => ({
  evidence,
  thread,
  stack: [name],
  counterpart: null,
  cause: { family: "render" },
});

/** Threads over the whole trace, fetched as finely as the view needs. */
export function TraceTimeline({ id, app, zoom, bounds, subject, share, threads }: Props) {
  const [chosen, choose] = useState(threads?.length ? threads : null);
  const [match, setMatch] = useState<{ found: Match; over: Focus | undefined }>();
  const [picking, setPicking] = useState(false);
  const window = useWindow(zoom.view, bounds);
  const load = useLoad(
    async (signal) => {
      const which = chosen ? { threads: chosen.join() } : { pid: app?.pid };
      const url = itemUrl(id, "timeline", {
        ...which,
        from: Math.floor(window.start),
        to: Math.ceil(window.end),
        pixels: Math.ceil(window.views * PIXELS_PER_VIEW),
      });
      const answer = await get<TimelineWindow>(url, signal);
      return decodeTimeline(answer.timeline, answer);
    },
    [id, window, chosen, app?.pid],
  );
  const shown = chosen ?? load.value?.tracks.map(({ thread }) => thread.id) ?? [];
  // Choosing another share of the breakdown ends the search's hold on the view.
  const found = match?.over === share ? match?.found : undefined;
  const focus = useMemo(() => (found ? focusOn(found) : share), [found, share]);

  function show(next: Match | undefined): void {
    setMatch(next && { found: next, over: share });
    if (!next) return;
    if (!shown.includes(next.thread.id)) choose([next.thread.id, ...shown].slice(0, MOST_THREADS));
    zoom.show({ start: next.start - length(next), end: next.end + length(next) });
  }

  const tools = (
    <>
      <SliceSearch id={id} onShow={show} />
      <button class="button" onClick={() => setPicking(true)}>
        <Icon name="timeline" />
        {text.explain.threads}
      </button>
    </>
  );
  return (
    <div class="evidence" aria-busy={load.busy}>
      <Loaded load={load}>
        {(timeline) => (
          <>
            <TimelineView
              {...{ timeline, zoom, subject, tools }}
              frames={app?.frames ?? NO_FRAMES}
              share={focus}
              found={Boolean(found)}
            />
            {timeline.tracks.length === 0 && <p class="footnote">{text.explain.noThreads}</p>}
          </>
        )}
      </Loaded>
      {picking && (
        <ThreadPicker
          id={id}
          pid={app?.pid}
          chosen={shown}
          onChange={choose}
          onClose={() => setPicking(false)}
        />
      )}
    </div>
  );
}
