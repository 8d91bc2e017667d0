import { number } from "../format";
import { say } from "../language";
import { count } from "./count";

export const recording = {
  log: {
    title: say("The app's log", "应用日志"),
    caption: say(
      "Its lines in the range above. Click one to see its moment.",
      "上方区间内的日志。点击一行可查看该时刻。",
    ),
    none: say("No such line in the range above.", "上方区间内没有这样的日志。"),
    cut: say(
      "The log is long, so only its most severe lines are here. Query has all of them.",
      "日志很长，这里只有级别最高的部分。可在查询页查看全部。",
    ),
    search: say("Search the log", "搜索日志"),
    record: say("The app's log", "应用日志"),
    recordNote: say("Puts its lines beside the charts", "在图表旁显示日志"),
  },
  charts: {
    title: say("Over time", "时间曲线"),
    label: say("Charts over time", "时间曲线图"),
    choose: say("Charts", "选择图表"),
    hint: say(
      "Drag across a range to zoom in on it. Click a jank or a value for more.",
      "拖选区间可放大。点击卡顿或数值可查看详情。",
    ),
    keys: say(
      "← → janks, with Shift seconds · Enter opens · W S zoom · A D pan",
      "← → 切换卡顿，按住 Shift 逐秒 · Enter 打开 · W S 缩放 · A D 平移",
    ),
    frameTime: say("Frame time", "帧间隔"),
    classes: [
      say("Frame", "帧"),
      say("Small jank", "轻微卡顿"),
      say("Jank", "卡顿"),
      say("Big jank", "严重卡顿"),
    ],
    classRules: ["", "41.7", "83.3", "125"].map(
      say(
        (ms: string) => `Over ${ms} ms, and over twice the mean of the three frames before`,
        (ms) => `超过 ${ms} ms，且超过前三帧均值的两倍`,
      ),
    ),
    longestOf: say(
      (frames: number, janks: number) =>
        `The longest of ${number(frames)} frames here, with ${count(janks, "jank")}`,
      (frames, janks) => `此处 ${number(frames)} 帧中最长的一帧，共 ${number(janks)} 次卡顿`,
    ),
    at: say(
      (time: string) => `At ${time}`,
      (time) => `${time} 时`,
    ),
    around: say(
      (time: string) => `Mean around ${time}`,
      (time) => `${time} 附近的均值`,
    ),
    over: say(
      (from: string, to: string) => `Over ${from}–${to}`,
      (from, to) => `${from}–${to} 区间`,
    ),
    ago: say(
      (time: number) => `${time} s ago`,
      (time) => `${time} 秒前`,
    ),
    scenes: say("Scenes", "场景"),
    marks: say("Markers", "标记"),
    screenshots: say("Screenshots", "截图"),
    screenshotsSaved: say("saved in the recording", "已保存在录制中"),
  },

  moment: {
    label: say("Details", "详情"),
    janks: say("Janks in view", "视图内的卡顿"),
    janksCaption: say("Longest first. Click one for its cause.", "最长的在前。点击查看原因。"),
    noJanks: say("None among the frames shown.", "所显示的帧中没有卡顿。"),
    hasTrace: say("traced", "有 Trace"),
    cause: say("Cause", "原因"),
    traced: say(
      (time: string) => `A trace was saved at ${time}. Its worst incidents:`,
      (time) => `已在 ${time} 保存 Trace，其中最严重的事件：`,
    ),
    tracedNothing: say(
      (time: string) => `A trace was saved at ${time}. It shows no late frame.`,
      (time) => `已在 ${time} 保存 Trace，其中没有超时帧。`,
    ),
    openTrace: say("Open the trace", "打开 Trace"),
    untraced: say(
      "No trace covers this jank, so the values below are only clues.",
      "没有 Trace 覆盖这次卡顿，下面的数值仅供参考。",
    ),
    next: say("To find the code, record with “Find causes”.", "要定位到代码，请在录制时开启“查找原因”。"),
    noIncident: say(
      "The trace shows no late frame or stall here, or has a gap.",
      "Trace 在此处没有超时帧或停顿，或者有缺口。",
    ),
    values: say("In that second", "这一秒的数值"),
    meanOf: say(
      (n: number) => `Means of ${n} seconds`,
      (n) => `${n} 秒的均值`,
    ),
    usually: say(
      (value: string) => `median ${value}`,
      (value) => `中位数 ${value}`,
    ),
    scope: say("Scope", "范围"),
    formula: say("Formula", "公式"),
    policy: say("Policy", "发布策略"),
    event: say("Raw event", "原始事件"),
    novel: say("new", "新样本"),
    repeated: say("published before", "已发布过"),
    age: say("Age", "样本时延"),
    screen: say("The phone's screen", "手机屏幕"),
    screenAt: say(
      (time: string) => `Screen at ${time}`,
      (time) => `${time} 的屏幕`,
    ),
    noScreen: say("No screenshot near this time", "此时间附近没有截图"),
    pictures: say("The screen at the worst janks", "最严重卡顿时的屏幕"),
    picturesCaption: say("Each is the screenshot nearest in time.", "均为时间上最接近的截图。"),
  },

  picker: {
    search: say("Search metrics", "搜索指标"),
    usual: say("Usual", "默认"),
    all: say("All", "全选"),
    none: say("None", "全不选"),
    noMatch: say("No metric matches. Try fewer words.", "没有匹配的指标，请减少关键词。"),
  },

  statistics: {
    title: say("Statistics", "统计"),
    caption: say(
      (range: string) => `Of the measured seconds of ${range}.`,
      (range) => `统计 ${range} 内测得的数值。`,
    ),
    frames: say(
      (n: number) => count(n, "frame"),
      (n) => `共 ${number(n)} 帧`,
    ),
    low: say("1% low", "1% Low"),
    lowNote: say("the slowest frames", "最慢的 1% 帧"),
    stutter: say("Stutter", "卡顿率"),
    stutterNote: say("of the time in janks", "卡顿时长占比"),
    jitter: say("Jitter", "帧间抖动"),
    jitterNote: say("from frame to frame", "相邻帧间隔之差"),
    coverage: say("Coverage", "覆盖率"),
    coverageOf: say(
      (range: string) => `of ${range}`,
      (range) => `${range} 区间`,
    ),
    scene: say("Scene", "场景"),
    scenesCaption: say("Click one to see it in the charts.", "点击可在图表中查看。"),
    metric: say("Metric", "指标"),
    unit: say("Unit", "单位"),
    mean: say("Mean", "平均"),
    min: say("Min", "最小"),
    median: say("Median", "中位数"),
    p95: "P95",
    max: say("Max", "最大"),
    missing: say("Missing", "缺失"),
  },

  aging: {
    title: say("How the run aged", "随时间的变化"),
    caption: say("Its start against its end.", "开头与结尾的对比。"),
    tooShort: say(
      "Record for longer to compare its start with its end.",
      "录制更长时间后才能对比开头与结尾。",
    ),
    throttling: say("Throttling began", "开始降频"),
    never: say("Not seen", "未观察到"),
    drain: say("Battery drain", "耗电速度"),
    energy: say("Energy used", "耗电量"),
    growth: say("Memory growth", "内存增长"),
    first: say("Start", "开头"),
    last: say("End", "结尾"),
    change: say("Change", "变化"),
  },

  metric: {
    groups: {
      frames: say("Frames", "帧"),
      cpu: "CPU",
      gpu: "GPU",
      memory: say("Memory", "内存"),
      network: say("Network", "网络"),
      disk: say("Disk", "磁盘"),
      energy: say("Energy", "能耗"),
      battery: say("Battery", "电池"),
      thermal: say("Temperature", "温度"),
      state: say("State", "状态"),
    } as Record<string, string>,
    scopes: {
      app: say("this app", "本应用"),
      "foreground-device": say("device, app in front", "整机，应用在前台"),
      device: say("whole device", "整机"),
    } as Record<string, string>,
    units: {
      "% of a core": say("% of a core", "单核 %"),
      count: say("count", "个数"),
      state: say("state", "状态"),
      level: say("level", "等级"),
      score: say("score", "分值"),
      bool: say("yes or no", "是或否"),
      native: say("own units", "各自的单位"),
    } as Record<string, string>,
    tells: say("Tells", "能说明"),
    cannotTell: say("Cannot tell", "不能说明"),
    source: say("Source", "来源"),
  },
};
