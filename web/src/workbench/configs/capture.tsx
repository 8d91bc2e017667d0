// A capture belongs to no page: it goes on, with its progress in the top bar, wherever the user is.
import type { Item, Job, Jobs } from "@api";
import { useEffect } from "preact/hooks";
import { go } from "../../browser/address";
import { createStore, useStore } from "../../browser/store";
import { Icon } from "../../components/icon";
import { number } from "../../text/format";
import { text } from "../../text/messages";
import { apiUrl, get, newJob, send, stopJob } from "../api";
import { connection } from "../events";
import { itemLink } from "../library/items";
import { goIfStill, tellFailure } from "../toasts";

const words = text.configs;
const POLL_MS = 400;
const capture = createStore<Job | undefined>(undefined);
/** The one that this page began, which the server may not know yet. */
let own: string | undefined;

function start(request: object): void {
  const here = location.hash;
  const job = (own = newJob());
  capture.set({ id: job, kind: "capture", t: 0, duration: null });
  send<Item>("POST", apiUrl(["captures"]), { ...request, job })
    .then((item) => goIfStill(here, () => go(itemLink(item.id)), words.captured), tellFailure)
    .finally(() => capture.set((own = undefined)));
}

async function look(): Promise<void> {
  const { jobs } = await get<Jobs>(apiUrl(["jobs"]));
  const running = jobs.find(({ kind }) => kind === "capture");
  if (running || !own) capture.set(running);
}

export function CaptureButton({ request, ready }: { request: object; ready: boolean }) {
  const busy = useStore(capture) !== undefined;
  return (
    <button class="button primary" disabled={!ready || busy} onClick={() => start(request)}>
      {busy ? <i class="spinner" /> : <Icon name="record" />}
      {busy ? words.capturing : words.capture}
    </button>
  );
}

export function CaptureProgress() {
  const job = useStore(capture);
  const { count, lost } = useStore(connection);
  useEffect(() => {
    const poll = (): void => void look().catch(() => undefined);
    if (!job) return poll();
    const timer = setInterval(poll, POLL_MS);
    return () => clearInterval(timer);
  }, [job?.id, count]);
  if (!job || lost) return null;
  const { t, duration } = job;
  const isRecording = duration !== null && t < duration;
  return (
    <div class="capture-progress">
      <label>
        {isRecording
          ? words.secondsLeft(number(Math.ceil(duration - t)))
          : duration === null
            ? words.capturing
            : text.record.stopping}
        {isRecording ? <progress value={t} max={duration} /> : <i class="spinner" />}
      </label>
      <button class="button" title={words.stopHint} onClick={() => void stopJob(job.id).catch(tellFailure)}>
        {text.record.stop}
      </button>
    </div>
  );
}
