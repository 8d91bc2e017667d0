import { number } from "../format";
import { say } from "../language";
import { count } from "./count";

export const answer = {
  answer: {
    label: say("Result", "结论"),
    verdicts: {
      pass: say("Pass", "通过"),
      fail: say("Fail", "未通过"),
      inconclusive: say("Not proven", "无法判定"),
    },
    whole: say("The run", "整次运行"),
    scene: say(
      (name: string) => `The scene “${name}”`,
      (name) => `场景“${name}”`,
    ),
    keptTarget: say(
      (fps: string, target: string) =>
        `The run kept ${fps}, which is at least 95% of its target of ${target}.`,
      (fps, target) => `整次运行达到 ${fps}，不低于目标 ${target} 的 95%。`,
    ),
    keptBoth: say(
      (fps: string, target: string) =>
        `The run kept ${fps}, which is at least 95% of its target of ${target}, and every limit of its budget.`,
      (fps, target) => `整次运行达到 ${fps}，不低于目标 ${target} 的 95%，并满足预算中的全部限制。`,
    ),
    keptBudget: say("The run kept every limit of its budget.", "整次运行满足预算中的全部限制。"),
    missedTarget: say(
      (part: string, fps: string, target: string) =>
        `${part} reached only ${fps}, with a target of ${target}.`,
      (part, fps, target) => `${part}只达到 ${fps}，目标为 ${target}。`,
    ),
    broke: say(
      (part: string, title: string, value: string, limit: string) =>
        `${part} broke the budget for “${title}”: ${value}, where it must be ${limit}.`,
      (part, title, value, limit) => `${part}超出预算：${title}为 ${value}，要求${limit}。`,
    ),
    failures: {
      crash: say("The app crashed.", "应用崩溃了。"),
      anr: say("The app stopped responding.", "应用无响应。"),
      "memory-kill": say("The app ran out of memory.", "应用因内存不足被终止。"),
    } as Record<string, string>,
    unknown: say(
      (title: string, why: string) => `“${title}” cannot be judged: ${why}.`,
      (title, why) => `无法判定${title}：${why}。`,
    ),
    atMost: say(
      (limit: string) => `at most ${limit}`,
      (limit) => `至多 ${limit}`,
    ),
    atLeast: say(
      (limit: string) => `at least ${limit}`,
      (limit) => `至少 ${limit}`,
    ),
    ofTarget: say("95% of the target", "目标的 95%"),
    kept: say(
      (kept: number, all: number) => `${number(kept)} of ${count(all, "limit")} kept.`,
      (kept, all) => `${number(all)} 条限制中满足 ${number(kept)} 条。`,
    ),
    ran: say(
      (fps: string, janks: number) =>
        `The run kept ${fps}, with ${janks === 0 ? "no jank" : count(janks, "jank")}.`,
      (fps, janks) => `整次运行达到 ${fps}，${janks === 0 ? "没有卡顿" : `卡顿 ${number(janks)} 次`}。`,
    ),
    noFrames: say("The run has no frame rate.", "此次运行没有帧率数据。"),
    unjudged: say(
      "No target or budget was set, so this is neither a pass nor a fail.",
      "未设置目标帧率或预算，因此没有通过与否的结论。",
    ),
    ofAll: say("This is of the whole run, not of the range in view.", "此结论针对整次运行，而非当前区间。"),
    setTarget: say("Set a target", "设置目标帧率"),
    limits: say("Limits", "限制"),
    value: say("Measured", "实测"),
    limit: say("Limit", "限制"),
    causes: say("Why it janked", "卡顿原因"),
    causesOfLateFrames: say("Why frames were late", "帧超时的原因"),
    causesCaption: say(
      (traced: number, janks: number) =>
        `From ${count(traced, "incident")}. The run has ${count(janks, "jank")}.`,
      (traced, janks) => `依据 ${number(traced)} 个事件。整次运行共卡顿 ${number(janks)} 次。`,
    ),
    untraced: say(
      "No trace covers the janks, so their causes are not known.",
      "没有 Trace 覆盖这些卡顿，因此原因不明。",
    ),
  },
};
