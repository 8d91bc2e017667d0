import { say } from "../language";

const range = say("a range of the chart", "图表中的区间");
const restart = say("“Restart the app”", "“重启应用”");
const checkPhone = say("“Check phone”", "“检查手机”");
const primaries = say("“Primary metrics”", "“主要指标”");
const traceJanks = say("“Trace bad janks”", "“追踪严重卡顿”");

/** The program words its advice for a terminal. A page says its own control for each flag or command, in this order. */
export const CONTROLS: [RegExp, string][] = [
  [
    /See \/api\/openapi\.yaml\.|[^。]*\/api\/openapi\.yaml。/,
    say("Check what you entered, and try again.", "请检查输入的内容，然后重试。"),
  ],
  [/\/api\/live/, say("The page Record", "“录制”页")],
  [/[Rr]un `frameowl doctor`|运行 `frameowl doctor`/g, say("press “Check phone”", "点击“检查手机”")],
  [/`frameowl doctor`/g, checkPhone],
  [/`frameowl (devices|apps)`/g, say("The page Record", "“录制”页")],
  [/frameowl check --list \w+|`frameowl metrics( --numbers)?`/g, say("The page Metrics", "“指标”页")],
  [/frameowl mark/g, say("“Start scene”", "“开始场景”")],
  [/`frameowl config lint[^`]*`/g, say("The page Configs", "“配置”页")],
  [/--fix/g, say("“Fix what is certain”", "“自动修复”")],
  [/--launch/g, restart],
  [/--flight( --trigger-on \w+)?/g, traceJanks],
  [/(frameowl record )?--causes/g, say("“Find causes”", "“查找原因”")],
  [/--primary/g, primaries],
  [/(?<=\. )--target-fps( \d+| N)?/g, say("A target", "目标帧率")],
  [/--target-fps( \d+| N)?/g, say("a target", "目标帧率")],
  [/give --to SECONDS, or |请给出 --to SECONDS，或/g, say("", "请")],
  [/--from\s*(?:and|or|和|或|与|、)\s*--to|--(?:from|to)\b/g, range],
  [/--before-app\s*(?:and|和|与)\s*--after-app|--app\b/g, say("the choice of app", "应用选项")],
  [/--baseline/g, say("baseline", "基线")],
  [/--duration/g, say("planned time", "计划时长")],
];

/** A command that only a terminal can run, up to the end of its flags. */
export const COMMAND =
  /(?<![`\w/-])((?:frameowl (?:record|trace|analyze|batch|check|serve|demo|config \w+|qualify \w+)|--[a-z][a-z-]+)(?: --?[a-z][a-z-]*| [A-Z]{3,})*)/g;
