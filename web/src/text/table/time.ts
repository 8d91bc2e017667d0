import { number } from "../format";
import { say } from "../language";

export const time = {
  standsOut: {
    title: say("What stands out", "突出的问题"),
    caption: say("Where much of the app's time or memory went.", "应用的时间或内存主要花在了哪里。"),
    more: say("What to check", "如何排查"),
  },

  startup: {
    title: say("Start-up", "启动"),
    caption: say(
      (whole: string) => `The phases add up to ${whole}, from the launch to the first frame.`,
      (whole) => `各阶段合计 ${whole}，从发起启动到第一帧。`,
    ),
    which: say("Start-up to show", "要显示的启动"),
    path: say("Critical path", "关键路径"),
    sections: say("The app's sections", "应用的区段"),
  },

  counters: {
    own: say("The app's own counters", "应用自己的计数器"),
    gpu: say("The GPU's counters, for the whole phone", "GPU 的计数器（整机）"),
    caption: say("A value counts for as long as it held.", "每个值按其持续时间计。"),
    stages: say("The GPU's work for this app", "GPU 为此应用所做的工作"),
    stagesCaption: say("Render stages, as the GPU's driver reports them.", "GPU 驱动报告的渲染阶段。"),
    counter: say("Counter", "计数器"),
    stage: say("Stage", "阶段"),
    mean: say("Mean", "平均"),
    lowest: say("Lowest", "最低"),
    highest: say("Highest", "最高"),
    whenLate: say("In late frames", "超时帧期间"),
    onTime: say("In frames on time", "按时帧期间"),
  },
  timeUse: {
    title: say("Where the time went", "时间花在了哪里"),
    caption: say("All of the app's work, with or without late frames.", "应用的全部工作，无论是否有超时帧。"),
    table: say("Table", "表格"),
    tables: {
      sections: say("Sections", "区段"),
      framework: say("Framework", "框架"),
      threads: say("Threads", "线程"),
      binder: say("Binder calls", "Binder 调用"),
      locks: say("Locks", "锁"),
    },
    none: say("The trace shows none for this app.", "Trace 中没有该应用的此类记录。"),
    section: say("Section", "区段"),
    thread: say("Thread", "线程"),
    uiThread: say("UI thread", "UI 线程"),
    unnamed: say("Not named", "未命名"),
    andOthers: say(
      (threads: number) => `${number(threads)} threads`,
      (threads) => `${number(threads)} 个线程`,
    ),
    calls: say("Calls", "次数"),
    total: say("Total", "总计"),
    self: say("Self", "自身"),
    median: say("Median", "中位数"),
    longest: say("Longest", "最长"),
    running: say("Running", "运行"),
    runnable: say("Waiting for a CPU", "等待 CPU"),
    asleep: say("Asleep", "休眠"),
    blocked: say("Blocked", "阻塞"),
    wakeups: say("Wake-ups", "唤醒次数"),
    server: say("Server", "服务端"),
    method: say("Method", "方法"),
    heldIn: say("Held in", "持有位置"),
    owner: say("Owner's thread", "持有者线程"),
    waits: say("Waits", "等待次数"),
    onUiThread: say("On the UI thread", "在 UI 线程上"),
    shortLived: say(
      (threads: number) => `${number(threads)} short-lived`,
      (threads) => `其中 ${number(threads)} 个很快结束`,
    ),
    times: say(
      (count: number) => (count === 1 ? "once" : `${number(count)} times`),
      (count) => `${number(count)} 次`,
    ),
  },
};
