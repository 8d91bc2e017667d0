import { number } from "../format";
import { say } from "../language";
import { count } from "./count";

export const workbench = {
  shell: {
    pages: say("Pages", "页面"),
    skip: say("Skip to the page", "跳到页面内容"),
    noPage: say("No such page", "没有此页面"),
    noPageTitle: say("This address leads nowhere", "此地址无效"),
    noPageBody: say("Choose a page from the bar above.", "请从上方导航栏选择页面。"),
    recording: say(
      (n: number) => count(n, "recording"),
      (n) => `${n} 项录制中`,
    ),
  },

  server: {
    gone: say("Frameowl does not answer", "Frameowl 没有响应"),
    goneFix: say(
      "Start it again with frameowl serve, and open the address that it prints.",
      "请用 frameowl serve 重新启动，并打开它输出的地址。",
    ),
    noToken: say("This tab has no access", "此标签页没有访问权限"),
    noTokenFix: say(
      "Open the address that frameowl serve printed: it holds the token.",
      "请打开 frameowl serve 输出的地址，其中带有令牌。",
    ),
  },

  record: {
    title: say("Record", "录制"),
    caption: say(
      "Choose an app and press Record. It goes on if you close this tab.",
      "选择应用并点击“录制”。关闭此标签页后录制仍会继续。",
    ),
    demoCaption: say(
      "These phones are simulated. Press Record to see how it works.",
      "这些手机是模拟的。点击“录制”即可体验。",
    ),
    otherPhones: say(
      (n: number) => `${count(n, "more phone")} below`,
      (n) => `下方还有 ${n} 台手机`,
    ),
    looking: say("Looking for phones…", "正在查找手机…"),
    noPhone: say("Plug in a phone", "请连接手机"),
    noPhoneBody: say("It appears here by itself, in a second or two.", "手机会在一两秒内自动出现在这里。"),
    notLookedFor: say("Some phones could not be looked for", "部分手机无法查找"),
    whyNoPhone: say("Why is my phone not here?", "为什么找不到我的手机？"),
    howTo: [
      {
        name: "Android",
        about: say(
          "Turn on USB debugging in the developer options, and allow this computer.",
          "在开发者选项中开启 USB 调试，并允许这台电脑。",
        ),
      },
      {
        name: "iPhone",
        about: say(
          "Unlock it, tap Trust, and turn on Developer Mode under Privacy & Security.",
          "解锁后点击“信任”，并在“隐私与安全性”中开启开发者模式。",
        ),
      },
      {
        name: say("No phone at hand?", "手边没有手机？"),
        about: say(
          "frameowl demo starts this page with two simulated phones.",
          "运行 frameowl demo，即可用两台模拟手机体验。",
        ),
      },
    ],
    simulated: say("Simulated", "模拟"),
    connections: { usb: "USB", wifi: "Wi-Fi" } as Record<string, string>,
    check: say("Check phone", "检查手机"),
    checking: say(
      "Checking. If the phone asks, tap Trust or Allow…",
      "正在检查。如果手机上出现提示，请点击“信任”或“允许”…",
    ),
    statuses: { ok: say("Works", "正常"), missing: say("Missing", "缺失"), broken: say("Broken", "异常") },
    noApps: say("No apps found", "未找到应用"),
    inFront: say("in front", "前台"),
    isRunning: say("running", "运行中"),
    metrics: say(
      (n: number) => count(n, "metric"),
      (n) => `${n} 项指标`,
    ),
    metricsTitle: say("Metrics to record", "要录制的指标"),
    launch: say("Restart the app", "重启应用"),
    launchNote: say("Records it from its launch", "从启动开始录制"),
    screenshots: say("Take screenshots", "截图"),
    screenshotsNote: say(
      (period: number) => `Every ${period} s, saved in the recording`,
      (period) => `每 ${period} 秒一张，保存在录制中`,
    ),
    causes: say("Find causes", "查找原因"),
    causesNote: say("Of every late frame, as it happens", "实时分析每个超时帧"),
    causesSoFar: say(
      (incidents: number, lost: string) => `So far ${lost} lost, in ${count(incidents, "incident")}.`,
      (incidents, lost) => `目前共 ${number(incidents)} 个事件，损失 ${lost}。`,
    ),
    noCausesYet: say("No late frame or stall so far.", "目前没有超时帧或停顿。"),
    notTraced: say(
      (time: string) => `${time} could not be traced.`,
      (time) => `有 ${time} 未能追踪。`,
    ),
    flight: say("Trace bad janks", "追踪严重卡顿"),
    flightNote: say("Keeps a trace that shows the cause", "保存 Trace 以查看原因"),
    start: say("Record", "录制"),
    stop: say("Stop", "停止"),
    stopping: say("Saving…", "正在保存…"),
    outOfTouch: say("No connection", "连接已断开"),
    liveOn: say(
      (phone: string) => `Recording ${phone}`,
      (phone) => `正在录制 ${phone}`,
    ),
    sceneName: say("Name of a scene or marker", "场景或标记名称"),
    startScene: say("Start scene", "开始场景"),
    setMarker: say("Marker", "标记"),
    unnamed: {
      scene: say(
        (n: number) => `Scene ${n}`,
        (n) => `场景 ${n}`,
      ),
      marker: say(
        (n: number) => `Marker ${n}`,
        (n) => `标记 ${n}`,
      ),
    },
    lastMinute: say("Last minute", "最近一分钟"),
    interruptions: {
      disconnected: {
        cause: say("The phone is disconnected", "手机已断开"),
        fix: say("Plug it in again. The recording goes on by itself.", "请重新连接，录制会自动继续。"),
      },
      background: {
        cause: say("The app is not in front", "应用不在前台"),
        fix: say("Bring it back to get its frames again.", "切回应用后会继续记录帧。"),
      },
      exit: {
        cause: say("The app has ended", "应用已退出"),
        fix: say("Start it again. The recording follows it.", "请重新启动应用，录制会自动跟随。"),
      },
    } as Record<string, { cause: string; fix: string }>,
    saved: say(
      (name: string) => `Saved “${name}”`,
      (name) => `已保存“${name}”`,
    ),
    open: say("Open", "打开"),
    ended: say(
      (cause: string) => `A recording had to stop: ${cause}`,
      (cause) => `录制被迫停止：${cause}`,
    ),
  },

  explain: {
    title: say("Explain", "分析"),
    caption: say("Which frames were late, and why.", "哪些帧超时了，原因是什么。"),
    drop: say("Drop a file anywhere on this page", "把文件拖到页面任意位置"),
    stays: say("It stays on this computer, in your library.", "文件只保存在这台电脑的资料库中。"),
    choose: say("Choose a file", "选择文件"),
    capture: say("Capture a trace", "抓取 Trace"),
    kinds: say("Kinds of file", "支持的文件"),
    release: say("Drop to explain it", "松开即可分析"),
    reading: say(
      (name: string, size: string) => `Reading ${name} (${size})…`,
      (name, size) => `正在读取 ${name}（${size}）…`,
    ),
    refused: say(
      (name: string) => `Could not open ${name}`,
      (name) => `无法打开 ${name}`,
    ),
    tooLarge: say(
      (limit: string) => `It is larger than ${limit}`,
      (limit) => `文件超过 ${limit}`,
    ),
    tooLargeFix: say("Open it with frameowl serve FILE.", "请用 frameowl serve FILE 打开。"),
    analyzing: say("Analyzing…", "正在分析…"),
    view: say("View", "视图"),
    tabs: { summary: say("Causes", "原因"), timeline: say("Timeline", "时间线") },
    onlyRange: say(
      (from: string, to: string) => `Only ${from} to ${to}`,
      (from, to) => `仅 ${from} 至 ${to}`,
    ),
    forPerfetto: say("Download for Perfetto", "下载以在 Perfetto 中打开"),
    forPerfettoHint: say(
      "Drop the file on ui.perfetto.dev to go on there.",
      "把文件拖到 ui.perfetto.dev 即可继续分析。",
    ),
    flightTrace: say(
      (time: string) => `Trace saved at ${time}`,
      (time) => `${time} 保存的 Trace`,
    ),
    backToRecording: say("Back to the recording", "返回录制"),
    search: say("Search slices", "搜索切片"),
    noSlice: say("No slice matches", "没有匹配的切片"),
    longestFirst: say(
      (place: string) => `${place}, longest first`,
      (place) => `${place}，按时长排序`,
    ),
    previousMatch: say("Previous match", "上一个匹配"),
    nextMatch: say("Next match", "下一个匹配"),
    threads: say("Threads", "线程"),
    threadsCaption: say(
      (n: number, most: number) => `${n} shown, ${most} at most`,
      (n, most) => `已显示 ${n} 个，最多 ${most} 个`,
    ),
    searchThreads: say("Search threads and processes", "搜索线程和进程"),
    noThreads: say(
      "No thread is shown. Choose some under Threads, if the file has any.",
      "没有显示任何线程。如果文件中有线程数据，请在“线程”中选择。",
    ),
  },

  configs: {
    title: say("Configs", "配置"),
    caption: say(
      "Write a Perfetto config, see what is wrong with it, and capture with it.",
      "编写 Perfetto 配置，即时检查问题，并直接抓取。",
    ),
    preset: say("Preset", "预设"),
    presets: {
      jank: say("Jank: why frames are late", "卡顿：帧为何超时"),
      startup: say("Start-up", "启动"),
      memory: say("Native memory", "Native 内存"),
      cpu: say("CPU call stacks", "CPU 调用栈"),
      "flight-recorder": say("Flight recorder", "飞行记录器"),
    } as Record<string, string>,
    android: say("Check against", "检查所针对的版本"),
    phone: say("Capture on", "抓取所用的手机"),
    noPhone: say("Plug in an Android phone", "请连接 Android 手机"),
    capture: say("Capture", "抓取"),
    capturing: say("Capturing…", "正在抓取…"),
    secondsLeft: say(
      (n: string) => `Capturing, ${n} s left`,
      (n) => `正在抓取，还剩 ${n} 秒`,
    ),
    stopHint: say("What it has by now is kept.", "已抓取的部分会保留。"),
    captured: say("The trace is in your library", "Trace 已存入资料库"),
    download: say("Download", "下载"),
    editor: say("Config", "配置内容"),
    unedited: say("The preset. Edit it, or paste your own.", "这是预设。可以直接编辑，或粘贴自己的配置。"),
    edited: say(
      "Edited, and kept. It no longer follows the app above.",
      "已编辑并保存，不再随上方的应用变化。",
    ),
    discard: say("Back to the preset", "恢复预设"),
    problems: say("Problems", "问题"),
    clean: say("No problems found", "未发现问题"),
    fix: say("Fix what is certain", "自动修复"),
    severities: { error: say("Error", "错误"), warning: say("Warning", "警告") },
    line: say(
      (n: number) => `line ${n}`,
      (n) => `第 ${n} 行`,
    ),
    retention: say("Retention", "保留时长"),
    retentionCaption: say(
      "How long each buffer lasts, at assumed rates.",
      "按假定的写入速率估算各缓冲区能保留多久。",
    ),
    noEstimate: say("Fix the errors to see an estimate.", "修复错误后即可看到估算。"),
    buffer: say(
      (index: number) => `Buffer ${index}`,
      (index) => `缓冲区 ${index}`,
    ),
    layers: {
      kernel: say("Kernel, per CPU", "内核（每个 CPU）"),
      "shared-memory": say("Shared memory", "共享内存"),
    },
    policies: { ring: say("ring", "环形"), discard: say("stops when full", "写满即停") },
    needs: say(
      (time: string) => `needs ${time}`,
      (time) => `需要 ${time}`,
    ),
    loses: say(
      (time: string) => `needs ${time}: loses data`,
      (time) => `需要 ${time}：会丢数据`,
    ),
  },

  manual: {
    title: say("Metrics", "指标"),
    caption: say(
      "What each number is, where it comes from, and what it cannot tell.",
      "每个数值的含义、来源，以及它不能说明什么。",
    ),
    shelves: { runs: say("Of a whole run", "整次运行"), ios: "iOS", android: "Android" },
    runsCaption: say(
      "What reports, Compare and Trends show, each with its name in a budget.",
      "报告、对比和趋势中显示的数值，以及它们在预算中的名称。",
    ),
    coverage: say(
      "The share of the time in which a value was really measured.",
      "真正测得数值的时间所占的比例。",
    ),
    throttling: say(
      "When the phone first said that it was slowing down because of heat.",
      "手机首次报告因发热而降频的时间。",
    ),
    groups: say("Groups", "分组"),
    all: say("All", "全部"),
    better: {
      lower: say("lower is better", "越低越好"),
      higher: say("higher is better", "越高越好"),
    } as Record<string, string>,
    filesOnly: say("from files only", "仅来自文件"),
    none: say("No metric matches", "没有匹配的指标"),
    noneBody: say("Try fewer words.", "请减少关键词。"),
  },
};
