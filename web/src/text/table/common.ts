import { number } from "../format";
import { say } from "../language";

const reasons: Record<string, string> = {
  "too-few-values": say("too few frames in a row", "连续帧太少"),
  "no-deadline": say("no deadlines in the trace", "Trace 中没有截止时间"),
  "no-frame": say("no frame was drawn", "没有绘制任何帧"),
  "no-frame-source": say("no frames in the trace", "Trace 中没有帧"),
  "no-frame-timeline": say("needs the frame timeline", "需要 FrameTimeline"),
  "no-ui-thread-data": say("no data on the UI thread", "没有 UI 线程的数据"),
  unsupported: say("not in this file", "此文件中没有"),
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
