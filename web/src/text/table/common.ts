import { number } from "../format";
import { say } from "../language";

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
  sentences: say(
    (cause: string, fix: string) => `${cause}. ${fix}`,
    (cause, fix) => `${cause}。${fix}`,
  ),

  unsaved: say(
    "This is not saved yet. Press Save, or Cancel to drop it.",
    "内容尚未保存。请点击“保存”，或点击“取消”放弃修改。",
  ),
  close: say("Close", "关闭"),
  cancel: say("Cancel", "取消"),
  save: say("Save", "保存"),
  loading: say("Loading…", "正在加载…"),
  failed: say("That did not work", "操作未成功"),
  retry: say("Try again", "重试"),
  missing: say("Not measured", "未测量"),
  zoom: { in: say("Zoom in", "放大"), out: say("Zoom out", "缩小"), reset: say("Show all", "显示全部") },
};
