// Every word of the interface. Titles and fixes of causes, health and findings come with the data.
import { number } from "./format";

const count = (n: number, one: string, many = `${one}s`): string => `${number(n)} ${n === 1 ? one : many}`;
const were = (n: number): string => (n === 1 ? "was" : "were");

const reasons: Record<string, string> = {
  "too-few-values": "too few frames in a row",
  "no-deadline": "no deadlines in the trace",
  "no-frame": "no frame was drawn",
  "no-frame-source": "no frames in the trace",
  "no-frame-timeline": "needs the frame timeline",
  "no-ui-thread-data": "no data on the UI thread",
  unsupported: "not in this trace",
};

export const text = {
  product: "Frameowl",
  pageTitle: (file: string) => `${file} · Frameowl`,
  madeBy: (version: string) =>
    `Made by Frameowl ${version}. This file works offline and sends nothing anywhere.`,
  clockNote: (ns: string) => `Times count from the start of the trace, at ${ns} ns on its own clock.`,
  unreadable: "This report is damaged. Make it again with frameowl analyze --html.",
  theme: { light: "Switch to the light theme", dark: "Switch to the dark theme" },
  showMore: (n: number) => `Show ${number(n)} more`,
  shown: (n: number, of: number) => `${number(n)} of ${number(of)}`,
  close: "Close",

  source: {
    api: (sdk: number) => `Android API ${sdk}`,
    window: (from: string, to: string, of: string) => `${from} to ${to} of ${of}`,
  },

  health: {
    partial: "This result is partial",
    simulated: "Simulated data",
    simulatedBody: "This trace was generated. Its numbers describe no real phone.",
    complete: "Trace complete",
    notesOnly: "About this trace",
    notes: (n: number) => count(n, "note"),
    unchecked: (n: number) => `${count(n, "cause")} not checked`,
    uncheckedBody: (causes: string[]) => `The trace lacks the data to check for: ${causes.join("; ")}.`,
  },

  app: {
    label: "App",
    none: "This trace shows no app's frames",
    noneBody: "Record with the gfx and view categories and the frame timeline, while the app is on screen.",
    name: (name: string, pid: number) => name || `Process ${pid}`,
    pid: (pid: number) => `pid ${pid}`,
    system: "Part of Android",
    debuggable: "Debuggable build",
    option: (name: string, pid: number, incidents: number) =>
      `${name} · pid ${pid} · ${incidents === 0 ? "no incidents" : count(incidents, "incident")}`,
  },

  verdict: {
    missed: (n: number, frames: number, dropped: boolean) =>
      `${frames === 1 ? "The only frame" : `${number(n)} of ${number(frames)} frames`} ${were(n)} ${dropped ? "late or dropped" : "late"}`,
    noneMissed: (frames: number, partial: boolean) =>
      `No late frame among ${number(frames)}${partial ? " in what was recorded" : ""}`,
    unjudged: "The trace cannot tell whether frames were late",
    noFrames: "No frames to judge",
    stalled: (n: number) => `The UI thread stalled ${n === 1 ? "once" : `${number(n)} times`}`,
    lost: (time: string, incidents: number, stalls: number) =>
      `${time} lost in ${count(incidents, "incident")}` +
      (stalls > 0 ? `, including ${count(stalls, "stall")} of the UI thread.` : "."),
    someUnjudged: (n: number) => `${count(n, "frame")} could not be judged.`,
    topCulprit: "Biggest culprit",
    shareOfLost: (share: string) => `${share} of the lost time`,
    showEvidence: "Show the evidence",
  },

  numbers: {
    label: "Headline numbers",
    missing: "Not measured",
    reason: (reason: string) => reasons[reason] ?? reason.replaceAll("-", " "),
    fps: "Frame rate",
    fpsUnit: "FPS",
    fpsNote: "while drawing",
    onDisplay: (hz: string) => `display at ${hz} Hz`,
    late: "Late frames",
    ofFrames: (share: string, frames: number) => `${share} of ${number(frames)}`,
    dropped: "Dropped frames",
    stuffed: "Queued frames",
    stuffedNote: "behind another",
    jank: "Janks",
    bigJank: (n: number) => `${number(n)} of them big`,
    jankNote: "sudden long frames",
    median: "Median frame time",
    p99: "P99 frame time",
    betweenFrames: "between frames",
    ms: "ms",
    startup: { cold: "Cold start", warm: "Warm start", hot: "Hot start", unknown: "Start-up" },
    firstOf: (startup: string, n: number) => `${startup}, 1 of ${number(n)}`,
    toFirstFrame: "to the first frame",
    fullyDrawn: (time: string) => `fully drawn in ${time}`,
  },

  families: {
    ui: "UI thread work",
    render: "Rendering",
    wait: "Waiting",
    runtime: "Runtime and memory",
    cpu: "CPU",
    display: "GPU and display",
    unknown: "Not known",
  },

  zoom: { in: "Zoom in", out: "Zoom out", reset: "Show all" },

  frames: {
    title: "Frames",
    chart: "Frame times",
    role: "chart",
    measure: "Bar height",
    measures: { duration: "Time to draw", frameTime: "Time between frames" },
    verdicts: {
      "on-time": "On time",
      late: "Late",
      dropped: "Dropped",
      stuffed: "Queued behind another frame",
      unknown: "Not judged",
    },
    deadline: "Deadline",
    stall: "Stall",
    took: (time: string) => `Took ${time}`,
    overrun: (time: string) => `${time} past its deadline`,
    sincePrevious: (time: string) => `${time} after the frame before`,
    noPrevious: "No frame time: dropped, or the first after a pause",
    at: (label: string, time: string) => `${label} at ${time}`,
    hint: "Click a coloured frame for its cause. Drag to zoom.",
    keys: "← → late frames, with Shift every frame · Enter opens · W S zoom · A D pan",
  },

  causes: {
    title: "Causes",
    rest: "Other work",
    caption: "Time lost beyond a typical frame. Click to filter.",
    captionWithoutBaseline: "Time spent; no typical frame is known. Click to filter.",
  },

  culprits: {
    title: "Culprits",
    caption: "Where the time went, and the usual fix.",
    fix: "Usual fix",
    affected: (frames: number, stalls: number) =>
      [frames > 0 && count(frames, "frame"), stalls > 0 && count(stalls, "stall")].filter(Boolean).join(", "),
  },

  incidents: {
    title: "Incidents",
    caption: "Each late frame with those it held up, and each stall. Worst first.",
    name: (kind: "frame" | "stall", frames: number) =>
      kind === "stall" ? "Stall" : frames > 1 ? `${number(frames)} late frames` : "Late frame",
    lostOf: (lost: string, length: string) => `${lost} lost · lasted ${length}`,
    traceTime: (ns: string) => `trace time ${ns} ns`,
    previous: "Previous incident",
    next: "Next incident",
    ofCulprit: (place: string) => `${place} with this culprit`,
    breakdown: "Where the time went",
    stack: "Slices around the culprit",
  },

  timeline: {
    title: "Timeline",
    label: "Threads on the critical path",
    role: "timeline",
    toCulprit: "Zoom to culprit",
    culprit: "Culprit",
    counterpart: "Held it up",
    frames: "Frames",
    uiThread: "Main thread",
    thread: (tid: number) => `Thread ${tid}`,
    threadOf: (process: string, tid: number) => (process ? `${process} · tid ${tid}` : `tid ${tid}`),
    cpus: (cpus: string) => `CPU ${cpus}`,
    frequency: (range: string) => `frequency ${range}`,
    upTo: (top: string) => `can reach ${top}`,
    states: {
      running: "Running",
      runnable: "Waiting for a CPU",
      sleeping: "Sleeping",
      blocked: "Blocked",
      folded: "Short states",
    },
    wakeUp: "Wake-up",
    evidence: "Longest stretch",
    runningOn: (cpu: number) => `Running on CPU ${cpu}`,
    wokenBy: (thread: string) => `Woken by ${thread}`,
    wokenByInterrupt: "Woken by an interrupt",
    preempted: "Preempted",
    blockedOnIo: "Blocked on storage",
    inKernel: (name: string) => `In ${name}`,
    foldedSlices: (n: number) => `${number(n)} short slices`,
    foldedStates: (n: number) => `${number(n)} short states`,
    unfinished: "Had not ended when the trace did",
    lasted: (length: string, start: string) => `${length}, from ${start}`,
    hint: "Drag to pan. Ctrl and the wheel zoom.",
    keys: "Arrows step through slices · Enter zooms to one · W S zoom · A D pan",
    folded: (limit: string) => `Neighbours of up to ${limit} are folded together. For all of them:`,
    leftOut: "This timeline was left out",
    leftOutBody: "The report keeps the timelines of the worst incidents, to stay small. To get this one:",
    empty: "The trace has no thread data for this incident.",
  },

  findings: {
    title: "Findings",
    caption: "About the trace as a whole.",
    owner: { app: "For the app", platform: "For the platform" },
    device: "Whole device",
    worstAt: (time: string) => `worst at ${time}`,
    remedy: "Remedy",
    candidates: "Could be",
    nextCheck: "Check next",
    cannotConclude: "Cannot conclude",
  },

  flame: {
    label: "Flame graph",
    all: "All stacks shown",
    unnamed: "(no symbol)",
    samples: (n: number) => count(n, "sample"),
    hint: "Callers are above what they call. Click a function to zoom; the arrow keys move.",
  },
};
