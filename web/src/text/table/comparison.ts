import { number } from "../format";
import { say } from "../language";
import { count } from "./count";

// In place of "Inconclusive", by its reason.
const instead: Record<string, string> = {
  "no-direction": say("Changed", "有变化"),
  "no-interval": say("Needs runs", "需要多次运行"),
  "not-measured": say("Not measured", "未测量"),
  "low-coverage": say("Too little data", "数据不足"),
  "lengths-differ": say("Lengths differ", "时长不同"),
  "possible-freeze": say("May have frozen", "可能已卡死"),
  "partial-data": say("Partial data", "数据不完整"),
  unobserved: say("Not all observed", "未完整观测"),
  "drew-less": say("Drew far less", "绘制的帧少得多"),
  "one-side-only": say("One side only", "仅一侧具备"),
};

// Why an interval that leaves out 0 has not decided, by the reason.
const undecided: Record<string, string> = {
  "near-tolerance": say("may be within tolerance", "可能在容差之内"),
  "several-primaries": say("may be chance among several", "多项比较，可能出于偶然"),
  "within-run-only": say("too small for single runs", "单次运行不足以判定"),
};

const compare = {
  title: say("Compare", "对比"),
  caption: say(
    "Did the fix work? Runs before it, against runs after it.",
    "修复是否有效？对比修改前后的多次运行。",
  ),
  instead,
  undecided,
  sides: { before: say("Before", "修改前"), after: say("After", "修改后") },
  verdicts: {
    better: say("Better", "变好"),
    worse: say("Worse", "变差"),
    same: say("Same", "不变"),
    inconclusive: say("Inconclusive", "无法判定"),
  },
  overruled: {
    "failed-run": say("A run after the change failed.", "修改后有一次运行失败。"),
    "partial-data": say(
      "A run is partial or failed, so nothing passes.",
      "有运行不完整或失败，因此不能通过。",
    ),
    "different-apps": say("The runs are of different apps.", "这些运行来自不同的应用。"),
    "not-measured": say("Not every run has each primary metric.", "并非每次运行都有全部主要指标。"),
    "drew-less": say("The app drew far less after the change.", "修改后应用绘制的帧少得多。"),
  },
  nothingChanged: say(
    "No primary metric changed by more than its tolerance.",
    "所有主要指标的变化都在容差之内。",
  ),
  decidedBy: say(
    (titles: string[]) => `Decided by: ${titles.join("; ")}.`,
    (titles) => `依据：${titles.join("；")}。`,
  ),
  wouldDecide: say(
    (n: number, atLeast: boolean) =>
      `${atLeast ? "At least" : "About"} ${count(n, "more run")} a side would decide.`,
    (n, atLeast) => `每侧再运行${atLeast ? "至少" : "约"} ${number(n)} 次即可判定。`,
  ),
  neverDecided: say(
    "Even 100 more runs like these would not decide. Make them longer or steadier, or choose other primary metrics.",
    "即使再运行 100 次也无法判定。请延长运行时间、减少波动，或另选主要指标。",
  ),
  withinRunsOnly: say(
    "With one run a side the intervals cannot see run-to-run noise, so only a change of twice the tolerance counts.",
    "每侧只有一次运行时，区间无法反映运行之间的波动，因此变化须达到容差的两倍才算数。",
  ),
  assumedNoise: say(
    (titles: string[], share: string) =>
      `So few runs cannot show their own noise, so a deviation of ${share} between runs is assumed for: ${titles.join("; ")}.`,
    (titles, share) =>
      `运行次数太少，看不出其自身的波动，因此假定以下指标在各次运行之间的标准差为 ${share}：${titles.join("；")}。`,
  ),
  simulatedBody: say("These runs are not of a real phone.", "这些运行并非来自真实手机。"),
  warnings: say("Read with care", "请谨慎解读"),
  runs: say(
    (n: number) => count(n, "run"),
    (n) => `${number(n)} 次运行`,
  ),
  frames: say(
    (n: number) => count(n, "frame"),
    (n) => `${number(n)} 帧`,
  ),
  moreRuns: say(
    (n: number) => count(n, "more run"),
    (n) => `还需 ${number(n)} 次`,
  ),
  range: say(
    (low: string, high: string) => `${low} to ${high}`,
    (low, high) => `${low} 至 ${high}`,
  ),
  scenes: say("Scenes", "场景"),
  whole: say("Whole runs", "整次运行"),
  primaries: say("Primary metrics", "主要指标"),
  primariesCaption: say(
    "These make the verdict, corrected for being several.",
    "结论由这些指标得出，已做多重比较校正。",
  ),
  others: say("Other metrics", "其他指标"),
  othersCaption: say(
    "These only inform. Among so many, one may differ by chance.",
    "仅供参考。指标众多，个别差异可能出于偶然。",
  ),
  metric: say("Metric", "指标"),
  interval: say("Change, at 95%", "变化（95% 区间）"),
  againstTolerance: say("Against the tolerance", "相对于容差"),
  verdict: say("Verdict", "结论"),
  distributions: {
    frame_time: say("Frame times", "帧间隔分布"),
    frame_duration_cpu: say("CPU time of frames", "单帧 CPU 耗时分布"),
  },
  distributionCaption: say(
    "The share of each side's frames, on a scale that lifts the rare ones.",
    "各侧帧数的占比；纵轴放大了少见的帧。",
  ),
  lostTime: say("Where the time went", "时间花在哪里"),
  lostTimeCaption: say("Time lost in a minute, and how often.", "每分钟损失的时间及发生频率。"),
  groupBy: say("Group by", "分组方式"),
  by: { culprits: say("Culprits", "根源"), causes: say("Causes", "原因") },
  change: say("Change", "变化"),
  fates: {
    gone: say("Gone", "消失"),
    reduced: say("Reduced", "减少"),
    stayed: say("Stayed", "仍在"),
    increased: say("Increased", "增加"),
    new: say("New", "新增"),
    unchecked: say("Not known", "未知"),
  },
  mayBeChance: say("may be chance", "可能出于偶然"),
  notChecked: say("Its source was not recorded", "未录制其数据源"),
  rate: say(
    (n: string) => `· ${n} times a minute`,
    (n) => `· 每分钟 ${n} 次`,
  ),
  noneSeen: say(
    (n: string) => `None seen: under ${n} a minute`,
    (n) => `未出现：每分钟少于 ${n} 次`,
  ),
  moved: say("The problem may only have moved", "问题可能只是转移了"),
  movedBody: say(
    "Other culprits now lose at least half of the time that was saved.",
    "节省下来的时间至少有一半损失在了其他根源上。",
  ),
  choose: say("Choose the runs", "选择运行"),
  chooseCaption: say(
    "Five a side are a good start. Search for a build, and tick all of it.",
    "建议每侧五次。可先搜索某个构建，再全部勾选。",
  ),
  chooseAll: say(
    (side: string) => `${side}: all that are listed`,
    (side) => `${side}：列出的全部`,
  ),
  gone: say(
    (n: number) => `${count(n, "chosen run")} ${n === 1 ? "is" : "are"} no longer in the library`,
    (n) => `所选的运行中有 ${number(n)} 个已不在资料库中`,
  ),
  untick: say("Untick", "取消勾选"),
  changeRuns: say("Change the runs", "更换运行"),
  hideRuns: say("Hide the runs", "收起运行"),
  empty: say("Nothing to compare yet", "还没有可对比的内容"),
  emptyBody: say(
    "Record the app before and after a change, or add files.",
    "请在修改前后各录制应用，或添加文件。",
  ),
  options: say("Options", "选项"),
  from: say(
    (side: string) => `${side}, from (s)`,
    (side) => `${side}：起点（秒）`,
  ),
  to: say(
    (side: string) => `${side}, to (s)`,
    (side) => `${side}：终点（秒）`,
  ),
  start: say("start", "开头"),
  end: say("end", "结尾"),
  onlyScene: say(
    (scene: string) => `Only ${scene}`,
    (scene) => `仅 ${scene}`,
  ),
  byScene: say("Also each scene", "同时按场景对比"),
  comparing: say("Comparing…", "正在对比…"),
  downloads: { html: say("Report", "报告"), markdown: "Markdown" },
};

const trends = {
  title: say("Trends", "趋势"),
  caption: say(
    "Each build's median and the spread of its runs, with the budget and step changes.",
    "每个构建的中位数与各次运行的范围，以及预算和阶跃变化。",
  ),
  empty: say("No runs yet", "还没有运行记录"),
  emptyBody: say(
    "Record each build of an app, or add its files. A run belongs to its app's version, or to a tag such as build=1042.",
    "请录制应用的每个版本，或添加相应的文件。运行记录按应用版本或 build=1042 这样的标签归类。",
  ),
  reading: say("Reading the runs…", "正在读取运行记录…"),
  leftOut: say("Something was left out", "部分内容未计入"),
  subject: say("App and device", "应用和设备"),
  scene: say("Scene", "场景"),
  addChart: say("Add a chart", "添加图表"),
  chooseMetric: say("Choose a metric", "选择指标"),
  chart: say(
    (title: string) => `${title}, by build`,
    (title) => `${title}（按构建）`,
  ),
  point: say(
    (build: string, value: string, runs: number) => `${build}: ${value}, from ${count(runs, "run")}`,
    (build, value, runs) => `${build}：${value}（${number(runs)} 次运行）`,
  ),
  step: say(
    (build: string, before: string, after: string) => `From ${before} to ${after} at build ${build}.`,
    (build, before, after) => `自构建 ${build} 起，从 ${before} 变为 ${after}。`,
  ),
  bounds: {
    max: say(
      (bound: string) => `budget: at most ${bound}`,
      (bound) => `预算：至多 ${bound}`,
    ),
    min: say(
      (bound: string) => `budget: at least ${bound}`,
      (bound) => `预算：至少 ${bound}`,
    ),
  },
  overBudget: say("Breaks the budget", "超出预算"),
  build: say("Build", "构建"),
  builds: say("Builds", "构建"),
  buildsCaption: say(
    "Each number is a median. Red: a run breaks the budget.",
    "各数值均为中位数。红色表示有运行超出预算。",
  ),
  budget: say("Budget", "预算"),
  budgetOf: say(
    (app: string) => `Budget of ${app}`,
    (app) => `${app} 的预算`,
  ),
  budgetCaption: say(
    "Each run of this app passes or fails by these limits, and Trends draws them in.",
    "此应用的每次运行都按这些限制判定是否通过，趋势图中也会画出这些限制。",
  ),
  limits: say("Limits, in TOML", "限制（TOML 格式）"),
  budgetHint: say(
    "An amount may carry its unit, in quotes. The names are listed under",
    "数值可以带单位，写在引号中。可用的名称见",
  ),
  saveAnyway: say("Save anyway", "仍然保存"),
  idleLimits: say("Part of the budget is not used", "预算中有一部分未生效"),
  spoilt: say("Runs that failed or are partial", "失败或不完整的运行"),
  spoiltCaption: say("The medians leave them out.", "中位数不包含这些运行。"),
  failedRuns: say(
    (n: number) => `${number(n)} failed`,
    (n) => `${number(n)} 次失败`,
  ),
  partialRuns: say(
    (n: number) => `${number(n)} partial`,
    (n) => `${number(n)} 次不完整`,
  ),
  failed: say("Failed", "失败"),
  latestOf: say(
    (n: number, all: number) => `the latest ${number(n)} of ${number(all)} runs`,
    (n, all) => `${number(all)} 次运行中最近的 ${number(n)} 次`,
  ),
};

export const comparison = { compare, trends };
