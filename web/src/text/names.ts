import type { Incident, Thread } from "../data/model";
import { seconds } from "./format";
import { text } from "./messages";

export const threadName = (thread: Thread): string =>
  thread.main ? text.timeline.uiThread : thread.name || text.timeline.thread(thread.tid);

export const incidentName = (incident: Incident): string =>
  text.frames.at(text.incidents.name(incident.kind, incident.frames), seconds(incident.start));

/** A fingerprint starts with the brand and the product. Some phones give an error message instead. */
export const productOf = (fingerprint: string): string | undefined =>
  /^([^/]+)\/([^/]+)\//.exec(fingerprint)?.slice(1).join(" ");
