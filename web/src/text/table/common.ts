import { number } from "../format";
import { say } from "../language";

const reasons: Record<string, string> = {
  "too-few-values": say("too few values", "数据点太少"),
  "no-deadline": say("no deadlines in the trace", "Trace 中没有截止时间"),
  "no-frame": say("no frame was drawn", "没有绘制任何帧"),
  "no-frame-source": say("no frames in the trace", "Trace 中没有帧"),
  "no-frame-timeline": say("needs the frame timeline", "需要 FrameTimeline"),
  "no-ui-thread-data": say("no data on the UI thread", "没有 UI 线程的数据"),
  "no-on-time-frame": say("no frame was on time", "没有按时的帧"),
  "no-scheduling-data": say("no scheduling data", "没有调度数据"),
  "not-reported": say("not reported", "未上报"),
  "not-in-file": say("not in this file", "此文件中没有"),
  "no-frame-work": say("no data on the frames' work", "没有帧的耗时数据"),
  "unknown-duration": say("length not known", "时长未知"),
  "no-frame-times": say("no frame times", "没有帧时间"),
  "not-recorded": say("not recorded", "未录制"),
  unsupported: say("not available", "不支持"),
  absent: say("did not exist", "不存在"),
  warmup: say("warming up", "预热中"),
  stale: say("too old", "数据过期"),
  "no-new-sample": say("no new sample", "没有新样本"),
  reset: say("counter reset", "计数器已重置"),
  disconnected: say("disconnected", "已断开"),
  "not-running": say("app not running", "应用未运行"),
  "not-foreground": say("app not in front", "应用不在前台"),
  undecoded: say("not decoded", "无法解码"),
  "not-a-number": say("not a number", "不是数值"),
  "out-of-range": say("out of range", "超出范围"),
  "events-lost": say("events lost", "事件丢失"),
  "no-frames": say("no frames", "没有帧"),
  "on-cable": say("on a cable", "连接着数据线"),
  "too-short": say("run too short", "录制时间太短"),
  "no-set-end": say("no set end", "没有设定结束时间"),
  "no-typical-rate": say("no typical rate", "没有典型速率"),
};

export const common = {
  product: "Frameowl",
  pageTitle: (name: string) => `${name} · Frameowl`,
  madeBy: say(
    (version: string) => `Made by Frameowl ${version}. This file works offline and sends nothing anywhere.`,
    (version) => `由 Frameowl ${version} 生成。此文件可离线使用，不会发送任何数据。`,
  ),
  unreadable: say(
    "This report is damaged. Make it again with frameowl analyze --html.",
    "报告已损坏。请用 frameowl analyze --html 重新生成。",
  ),
  theme: {
    light: say("Switch to the light theme", "切换到浅色主题"),
    dark: say("Switch to the dark theme", "切换到深色主题"),
  },
  // In the language that it leads to.
  otherLanguage: say("中文", "English"),
  showMore: say(
    (n: number) => `Show ${number(n)} more`,
    (n) => `再显示 ${number(n)} 条`,
  ),
  shown: say(
    (n: number, of: number) => `${number(n)} of ${number(of)}`,
    (n, of) => `${number(n)} / ${number(of)}`,
  ),
  close: say("Close", "关闭"),
  cancel: say("Cancel", "取消"),
  save: say("Save", "保存"),
  loading: say("Loading…", "正在加载…"),
  failed: say("That did not work", "操作未成功"),
  retry: say("Try again", "重试"),
  missing: say("Not measured", "未测量"),
  reason: (reason: string) => reasons[reason] ?? reason.replaceAll("-", " "),
  zoom: { in: say("Zoom in", "放大"), out: say("Zoom out", "缩小"), reset: say("Show all", "显示全部") },
};
