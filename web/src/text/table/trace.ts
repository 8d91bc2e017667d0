import { number } from "../format";
import { say } from "../language";
import { count } from "./count";

const were = (n: number): string => (n === 1 ? "was" : "were");

export const trace = {
  clockNote: say(
    (ns: string) => `Times count from the start of the trace, at ${ns} ns on its own clock.`,
    (ns) => `时间从 Trace 起点算起，即其自身时钟的 ${ns} ns。`,
  ),

  source: {
    api: (sdk: number) => `Android API ${sdk}`,
    window: say(
      (from: string, to: string, of: string) => `${from} to ${to} of ${of}`,
      (from, to, of) => `${from} 至 ${to}，共 ${of}`,
    ),
  },

  health: {
    partial: say("This result is partial", "此结果不完整"),
    simulated: say("Simulated data", "模拟数据"),
    mayBeFrozen: say("The app may have frozen", "应用可能已卡死"),
    simulatedBody: say(
      "This data was generated. Its numbers describe no real phone.",
      "这些数据由程序生成，不代表任何真实手机。",
    ),
    complete: say("File complete", "文件完整"),
    notesOnly: say("About this file", "关于此文件"),
    notes: say(
      (n: number) => count(n, "note"),
      (n) => `${n} 条说明`,
    ),
    unchecked: say(
      (n: number) => `${count(n, "cause")} not checked`,
      (n) => `${n} 种原因未检查`,
    ),
    uncheckedBody: say(
      (causes: string[]) => `The trace lacks the data to check for: ${causes.join("; ")}.`,
      (causes) => `Trace 缺少检查以下原因所需的数据：${causes.join("；")}。`,
    ),
  },

  app: {
    label: say("App", "应用"),
    none: say("This file shows no app's frames", "此文件中没有任何应用的帧"),
    noneBody: say(
      "Record with the gfx and view categories and the frame timeline, while the app is on screen.",
      "请在应用处于前台时，启用 gfx、view 类别和 FrameTimeline 进行录制。",
    ),
    name: say(
      (name: string, pid: number) => name || (pid ? `Process ${pid}` : "Unnamed app"),
      (name, pid) => name || (pid ? `进程 ${pid}` : "未命名应用"),
    ),
    pid: (pid: number) => `pid ${pid}`,
    system: say("Part of Android", "Android 系统组件"),
    debuggable: say("Debuggable build", "可调试构建"),
    incidents: say(
      (n: number) => (n === 0 ? "no incidents" : count(n, "incident")),
      (n) => `${number(n)} 个事件`,
    ),
  },

  reported: {
    title: say("The file's own numbers", "文件自带的数值"),
    caption: say("Point at one for its name in a budget.", "将指针悬停在某一项上，可查看它在预算中的名称。"),
    only: say("Totals, without single frames", "只有汇总值，没有逐帧数据"),
    hitches: say(
      (n: number) => count(n, "hitch", "hitches"),
      (n) => `${number(n)} 次掉帧`,
    ),
    delays: say(
      (n: number) => count(n, "delay"),
      (n) => `${number(n)} 次延迟`,
    ),
    hangs: say(
      (n: number) => count(n, "hang"),
      (n) => `${number(n)} 次挂起`,
    ),
  },

  verdict: {
    missed: say(
      (n: number, frames: number, dropped: boolean) =>
        `${frames === 1 ? "The only frame" : `${number(n)} of ${number(frames)} frames`} ${were(n)} ${dropped ? "late or dropped" : "late"}`,
      (n, frames, dropped) => `${number(frames)} 帧中有 ${number(n)} 帧${dropped ? "超时或被丢弃" : "超时"}`,
    ),
    noneMissed: say(
      (frames: number, partial: boolean) =>
        `No late frame among ${number(frames)}${partial ? " in what was recorded" : ""}`,
      (frames, partial) => `${partial ? "已录到的 " : ""}${number(frames)} 帧均未超时`,
    ),
    unjudged: say("The file cannot tell whether frames were late", "无法从此文件判断帧是否超时"),
    janked: say(
      (janks: number, frames: number) => `${count(janks, "jank")} in ${count(frames, "frame")}`,
      (janks, frames) => `${number(frames)} 帧中卡顿 ${number(janks)} 次`,
    ),
    noFrames: say("No frames to judge", "没有可判定的帧"),
    stalled: say(
      (n: number) => `The UI thread stalled ${n === 1 ? "once" : `${number(n)} times`}`,
      (n) => `UI 线程停顿了 ${number(n)} 次`,
    ),
    lost: say(
      (time: string, incidents: number, stalls: number) =>
        `${time} lost in ${count(incidents, "incident")}` +
        (stalls > 0 ? `, including ${count(stalls, "stall")} of the UI thread.` : "."),
      (time, incidents, stalls) =>
        `${number(incidents)} 个事件共损失 ${time}` +
        (stalls > 0 ? `，其中 UI 线程停顿 ${number(stalls)} 次。` : "。"),
    ),
    someUnjudged: say(
      (n: number) => `${count(n, "frame")} could not be judged.`,
      (n) => `有 ${number(n)} 帧无法判定。`,
    ),
    topCulprit: say("Biggest culprit", "首要根源"),
    shareOfLost: say(
      (share: string) => `${share} of the lost time`,
      (share) => `占损失时间的 ${share}`,
    ),
    showEvidence: say("Show the evidence", "查看证据"),
  },

  numbers: {
    label: say("Headline numbers", "关键指标"),
    fps: say("Frame rate", "帧率"),
    fpsUnit: "FPS",
    fpsNote: say("while drawing", "绘制期间"),
    onDisplay: say(
      (hz: string) => `display at ${hz} Hz`,
      (hz) => `屏幕 ${hz} Hz`,
    ),
    late: say("Late frames", "超时帧"),
    ofFrames: say(
      (share: string, frames: number) => `${share} of ${number(frames)}`,
      (share, frames) => `占 ${number(frames)} 帧的 ${share}`,
    ),
    dropped: say("Dropped frames", "丢弃帧"),
    stuffed: say("Queued frames", "排队帧"),
    stuffedNote: say("behind another", "排在其他帧之后"),
    jank: say("Janks", "卡顿"),
    bigJank: say(
      (n: number) => `${number(n)} of them big`,
      (n) => `其中严重卡顿 ${number(n)} 次`,
    ),
    jankNote: say("sudden long frames", "突然变长的帧"),
    median: say("Median frame time", "帧间隔中位数"),
    p99: say("P99 frame time", "P99 帧间隔"),
    betweenFrames: say("between frames", "相邻两帧的间隔"),
    ms: "ms",
    startup: {
      cold: say("Cold start", "冷启动"),
      warm: say("Warm start", "温启动"),
      hot: say("Hot start", "热启动"),
      unknown: say("Start-up", "启动"),
    },
    firstOf: say(
      (startup: string, n: number) => `${startup}, 1 of ${number(n)}`,
      (startup, n) => `${startup}，${number(n)} 次中的第 1 次`,
    ),
    toFirstFrame: say("to the first frame", "到首帧"),
    fullyDrawn: say(
      (time: string) => `fully drawn in ${time}`,
      (time) => `完全绘制用时 ${time}`,
    ),
  },

  families: {
    ui: say("UI thread work", "UI 线程工作"),
    render: say("Rendering", "渲染"),
    wait: say("Waiting", "等待"),
    runtime: say("Runtime and memory", "运行时与内存"),
    cpu: "CPU",
    display: say("GPU and display", "GPU 与显示"),
    unknown: say("Not known", "原因不明"),
  },

  frames: {
    title: say("Frames", "帧"),
    chart: say("Frame times", "帧间隔"),
    role: say("chart", "图表"),
    measure: say("Bar height", "柱高"),
    measures: { duration: say("Time to draw", "绘制耗时"), frameTime: say("Time between frames", "帧间隔") },
    verdicts: {
      "on-time": say("On time", "按时"),
      hidden: say("Slow, but hidden by a spare buffer", "较慢，但被备用缓冲区掩盖"),
      late: say("Late", "超时"),
      dropped: say("Dropped", "丢弃"),
      stuffed: say("Queued behind another frame", "排在其他帧之后"),
      unknown: say("Not judged", "未判定"),
    },
    analyzeRange: say("Analyze this range", "分析此区间"),
    deadline: say("Deadline", "截止时间"),
    stall: say("Stall", "停顿"),
    took: say(
      (time: string) => `Took ${time}`,
      (time) => `耗时 ${time}`,
    ),
    overrun: say(
      (time: string) => `${time} past its deadline`,
      (time) => `超出截止时间 ${time}`,
    ),
    sincePrevious: say(
      (time: string) => `${time} after the frame before`,
      (time) => `距上一帧 ${time}`,
    ),
    noPrevious: say(
      "No frame time: dropped, or the first after a pause",
      "没有帧间隔：此帧被丢弃，或是暂停后的第一帧",
    ),
    at: say(
      (label: string, time: string) => `${label} at ${time}`,
      (label, time) => `${time} 处：${label}`,
    ),
    hint: say("Click a coloured frame for its cause. Drag to zoom.", "点击彩色的帧查看原因，拖动可缩放。"),
    keys: say(
      "← → late frames, with Shift every frame · Enter opens · W S zoom · A D pan",
      "← → 切换超时帧，按住 Shift 逐帧 · Enter 打开 · W S 缩放 · A D 平移",
    ),
  },

  causes: {
    title: say("Causes", "原因"),
    rest: say("Other work", "其他工作"),
    caption: say("Time lost beyond a typical frame. Click to filter.", "比典型帧多花的时间。点击可筛选。"),
    captionWithoutBaseline: say(
      "Time spent; no typical frame is known. Click to filter.",
      "所花的时间；没有典型帧可供对比。点击可筛选。",
    ),
  },

  culprits: {
    title: say("Culprits", "根源"),
    caption: say("Where the time went, and the usual fix.", "时间花在哪里，以及常见的解决办法。"),
    fix: say("Usual fix", "常见解决办法"),
    atWorst: say(
      (detail: string) => `In the worst incident: ${detail}`,
      (detail) => `最严重的事件中：${detail}`,
    ),
    affected: say(
      (frames: number, stalls: number) =>
        [frames > 0 && count(frames, "frame"), stalls > 0 && count(stalls, "stall")]
          .filter(Boolean)
          .join(", "),
      (frames, stalls) =>
        [frames > 0 && `${number(frames)} 帧`, stalls > 0 && `${number(stalls)} 次停顿`]
          .filter(Boolean)
          .join("，"),
    ),
  },

  incidents: {
    title: say("Incidents", "事件"),
    caption: say(
      "Each late frame with those it held up, and each stall. Worst first.",
      "每个超时帧及被它拖延的帧，以及每次停顿。最严重的在前。",
    ),
    name: say(
      (kind: "frame" | "stall", frames: number) =>
        kind === "stall" ? "Stall" : frames > 1 ? `${number(frames)} late frames` : "Late frame",
      (kind, frames) => (kind === "stall" ? "停顿" : frames > 1 ? `${number(frames)} 个超时帧` : "超时帧"),
    ),
    lostOf: say(
      (lost: string, length: string) => `${lost} lost · lasted ${length}`,
      (lost, length) => `损失 ${lost} · 持续 ${length}`,
    ),
    lostMore: say(
      "More was lost than the frame lasted, because the time in which it waited to start, or to be shown, counts too.",
      "损失的时间超过了此帧的耗时，因为它等待开始或等待显示的时间也计算在内。",
    ),
    traceTime: say(
      (ns: string) => `trace time ${ns} ns`,
      (ns) => `Trace 时间 ${ns} ns`,
    ),
    previous: say("Previous incident", "上一个事件"),
    next: say("Next incident", "下一个事件"),
    ofCulprit: say(
      (place: string) => `${place} with this culprit`,
      (place) => `同一根源：${place}`,
    ),
    breakdown: say("Where the time went", "时间花在哪里"),
    stack: say("Slices around the culprit", "根源所在的切片"),
  },

  calls: {
    title: say("Call tree", "调用树"),
    view: say("Evidence", "证据"),
    call: say("Thread, slice or function", "线程、切片或函数"),
    total: say("Total", "总计"),
    self: say("Self", "自身"),
    count: say("Calls", "次数"),
    caption: say(
      "All time on the incident's path, with what a typical frame takes too.",
      "此事件关键路径上的全部时间，包括典型帧本来就需要的部分。",
    ),
    sampled: say("Times with ≈ are estimated from stack samples.", "带 ≈ 的时间由调用栈采样估算。"),
  },

  blind: {
    title: say("Gaps and possible freezes", "空白与疑似卡死"),
    caption: say("The numbers do not speak for this time.", "各项数值不代表这些时间。"),
    kinds: {
      unseen: say("Not observed", "未观测"),
      doubtful: say("Partly lost", "部分丢失"),
      freeze: say("Possible freeze", "疑似卡死"),
    },
    unseen: say(
      (sources: string[], reason: string) => `Nothing is known of ${sources.join(", ")}: ${reason}.`,
      (sources, reason) => `没有${sources.join("、")}的数据：${reason}。`,
    ),
    doubtful: say(
      (sources: string[], reason: string) => `Some data on ${sources.join(", ")} is missing: ${reason}.`,
      (sources, reason) => `缺少${sources.join("、")}的部分数据：${reason}。`,
    ),
    freeze: say(
      "The app was in front and drew nothing, and nothing shows that no frame was due.",
      "应用在前台却没有绘制，也没有证据表明此时无需出帧。",
    ),
  },

  timeline: {
    title: say("Timeline", "时间线"),
    label: say("Threads on the critical path", "关键路径上的线程"),
    role: say("timeline", "时间线"),
    toCulprit: say("Zoom to culprit", "定位到根源"),
    culprit: say("Culprit", "根源"),
    match: say("Match", "匹配"),
    counterpart: say("Held it up", "造成等待"),
    frames: say("Frames", "帧"),
    uiThread: say("Main thread", "主线程"),
    thread: say(
      (tid: number) => `Thread ${tid}`,
      (tid) => `线程 ${tid}`,
    ),
    threadOf: (process: string, tid: number) => (process ? `${process} · tid ${tid}` : `tid ${tid}`),
    gpuWork: say("the GPU's work for this app", "GPU 为此应用所做的工作"),
    gpuCounter: say("GPU counter of the whole phone", "整机的 GPU 计数器"),
    ownCounter: say("the app's counter", "应用的计数器"),
    cpus: (cpus: string) => `CPU ${cpus}`,
    frequency: say(
      (range: string) => `frequency ${range}`,
      (range) => `频率 ${range}`,
    ),
    upTo: say(
      (top: string) => `can reach ${top}`,
      (top) => `最高可达 ${top}`,
    ),
    states: {
      running: say("Running", "运行中"),
      runnable: say("Waiting for a CPU", "等待 CPU"),
      sleeping: say("Sleeping", "休眠"),
      blocked: say("Blocked", "阻塞"),
      folded: say("Short states", "短暂状态"),
    },
    wakeUp: say("Wake-up", "唤醒"),
    evidence: say("Longest stretch", "最长的一段"),
    runningOn: say(
      (cpu: number) => `Running on CPU ${cpu}`,
      (cpu) => `在 CPU ${cpu} 上运行`,
    ),
    wokenBy: say(
      (thread: string) => `Woken by ${thread}`,
      (thread) => `被 ${thread} 唤醒`,
    ),
    wokenByInterrupt: say("Woken by an interrupt", "被中断唤醒"),
    preempted: say("Preempted", "被抢占"),
    blockedOnIo: say("Blocked on storage", "因存储而阻塞"),
    inKernel: say(
      (name: string) => `In ${name}`,
      (name) => `位于 ${name}`,
    ),
    foldedSlices: say(
      (n: number) => `${number(n)} short slices`,
      (n) => `${number(n)} 个短切片`,
    ),
    foldedStates: say(
      (n: number) => `${number(n)} short states`,
      (n) => `${number(n)} 个短暂状态`,
    ),
    unfinished: say("Had not ended when the trace did", "Trace 结束时尚未结束"),
    lasted: say(
      (length: string, start: string) => `${length}, from ${start}`,
      (length, start) => `${length}，始于 ${start}`,
    ),
    hint: say("Drag to pan. Ctrl and the wheel zoom.", "拖动可平移，按住 Ctrl 滚动滚轮可缩放。"),
    keys: say(
      "Arrows step through slices · Enter zooms to one · W S zoom · A D pan",
      "方向键切换切片 · Enter 放大到切片 · W S 缩放 · A D 平移",
    ),
    folded: say(
      (limit: string) => `Neighbours of up to ${limit} are folded together. For all of them:`,
      (limit) => `不超过 ${limit} 的相邻切片已合并。查看全部：`,
    ),
    none: say("This file has no threads", "此文件没有线程数据"),
    noneBody: say(
      "It tells how long things took, not which code ran. A trace of the same scene would.",
      "它只记录了耗时，没有记录运行的代码。请为同一场景抓取 Trace。",
    ),
    leftOut: say("This timeline was left out", "此时间线已省略"),
    leftOutBody: say(
      "The report keeps the timelines of the worst incidents, to stay small. To get this one:",
      "为控制体积，报告只保留最严重事件的时间线。获取此时间线：",
    ),
    empty: say("The trace has no thread data for this incident.", "Trace 中没有此事件的线程数据。"),
  },

  findings: {
    title: say("Findings", "发现"),
    caption: say("About the file as a whole.", "针对整个文件。"),
    aboutOthers: say(
      (n: number) => `${count(n, "finding")} about other processes`,
      (n) => `${number(n)} 条关于其他进程的发现`,
    ),
    otherOwner: say("For that process", "该进程侧"),
    owner: { app: say("For the app", "应用侧"), platform: say("For the platform", "平台侧") },
    device: say("Whole device", "整机"),
    worstAt: say(
      (time: string) => `worst at ${time}`,
      (time) => `最严重处在 ${time}`,
    ),
    remedy: say("Remedy", "解决办法"),
    candidates: say("Could be", "可能原因"),
    nextCheck: say("Check next", "下一步检查"),
    cannotConclude: say("Cannot conclude", "不能得出的结论"),
  },

  flame: {
    label: say("Flame graph", "火焰图"),
    all: say("All stacks shown", "显示的全部调用栈"),
    unnamed: say("(no symbol)", "（无符号）"),
    samples: say(
      (n: number) => count(n, "sample"),
      (n) => `${number(n)} 个样本`,
    ),
    hint: say(
      "Callers are above what they call. Click a function to zoom; the arrow keys move.",
      "调用方在被调用方之上。点击函数可放大，方向键可移动。",
    ),
  },
};
