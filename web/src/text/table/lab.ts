import { say } from "../language";

export const lab = {
  lab: {
    title: say("Lab", "实验室"),
    caption: say(
      "What has been shown of each iPhone metric, against a known workload and an independent reference.",
      "每项 iPhone 指标在已知负载和独立参考下的验证情况。",
    ),
    phone: say("Phone", "手机"),
    phones: { real: say("Real phone", "真机"), simulated: say("Simulated", "模拟") },
    simulatedNote: say(
      "A simulated phone shows that the lab works. It never counts as a real phone.",
      "模拟手机只能说明实验流程可用，永远不计入真机结果。",
    ),
    accepted: say(
      (n: number, total: number) => `${n} of ${total} accepted on a real phone`,
      (n, total) => `真机已接受 ${n} 项，共 ${total} 项`,
    ),
    acceptedSimulated: say(
      (n: number, total: number) => `${n} of ${total} passed on a simulated phone`,
      (n, total) => `模拟手机已通过 ${n} 项，共 ${total} 项`,
    ),
    rule: say(
      "A metric needs five rounds in one attempt, and either a reference or a record that none is fit.",
      "指标须在同一次尝试中通过五轮，并且通过参考验证，或已记录没有合适的参考。",
    ),
    next: {
      title: say("What to do next", "下一步"),
      smoke: say(
        "Test the channel to the phone. Run this in a terminal:",
        "测试与手机的通道。请在终端中运行：",
      ),
      reference: say(
        "Check the frames against Instruments. Run this in a terminal:",
        "用 Instruments 校验帧数据。请在终端中运行：",
      ),
      rounds: say(
        (title: string) =>
          `Run the five rounds of “${title}”, which take about an hour. Run this in a terminal:`,
        (title) => `对“${title}”进行五轮验证，约需一小时。请在终端中运行：`,
      ),
      done: say(
        "Every metric has passed its rounds. To see what each still lacks, run this in a terminal:",
        "所有指标都已通过五轮验证。要查看各指标还缺什么，请在终端中运行：",
      ),
      needs: {
        real: say(
          "The lab needs a Mac with Xcode, and an iPhone with the app Fixture Lab. The manual's page “Qualifying a metric” sets them up.",
          "实验室需要一台装有 Xcode 的 Mac，以及一台装有 Fixture Lab 应用的 iPhone。准备步骤见手册中关于指标验证的一页。",
        ),
        simulated: say(
          "The simulated lab runs anywhere, once `frameowl-sim lab` has been started. A real phone needs a Mac with Xcode.",
          "启动 `frameowl-sim lab` 后，模拟实验可在任何电脑上运行。真机则需要装有 Xcode 的 Mac。",
        ),
      },
    },

    ledger: say("Ledger", "台账"),
    metric: say("Metric", "指标"),
    evidence: say("Best evidence", "最高证据"),
    evidences: {
      "software-tests": say("Software tests", "软件测试"),
      simulated: say("Simulated", "模拟"),
      "real-phone": say("Real phone", "真机"),
    },
    rounds: say("Rounds", "轮次"),
    validated: say("Accuracy validated", "参考准确性已验证"),
    unavailable: say("Confirmed: no fit reference", "已确认无可用参考"),
    fiveRounds: say("Five rounds passed", "五轮已通过"),
    yes: say("Yes", "是"),
    no: say("No", "否"),
    status: say("Status", "状态"),
    statuses: {
      NOT_STARTED: say("Not started", "未开始"),
      OPEN: say("Open", "未完成"),
      QUALIFIED: say("Qualified", "已合格"),
      NO_REFERENCE_ACCEPTED_OWNER_POLICY: say("Accepted without a reference", "无参考，按负责人策略接受"),
    },
    candidate: say(
      (name: string, lacks: string[]) => `${name}: ${lacks.length > 0 ? `lacks ${lacks.join(", ")}` : "fit"}`,
      (name, lacks) => `${name}：${lacks.length > 0 ? `缺少${lacks.join("、")}` : "合适"}`,
    ),
    lacks: {
      scope: say("the same scope", "相同的范围"),
      window: say("a known window", "已知的时间窗口"),
      "clock-bridge": say("a clock bridge", "时钟桥接"),
      independence: say("independence", "独立性"),
    },
    otherPlan: say(
      (changes: string) => `Not the default plan: ${changes}`,
      (changes) => `非默认方案：${changes}`,
    ),

    attempts: say("Attempts", "尝试记录"),
    attempt: say("Attempt", "尝试"),
    verify: say(
      "Each is sealed in a folder, which anyone can check.",
      "每次尝试都封存在一个文件夹中，任何人都可以复核。",
    ),
    kinds: {
      smoke: say("Channel test", "通道测试"),
      reference: say("Reference", "参考验证"),
      rounds: say("Rounds", "多轮验证"),
      archive: say("Archive", "归档"),
    },
    frameMetrics: say(
      (n: number) => `${n} frame metrics`,
      (n) => `${n} 项帧指标`,
    ),
    result: say("Result", "结果"),
    passed: say("Passed", "通过"),
    partial: say("Partial", "不完整"),
    notCounted: say("Not as sealed, so not counted", "与封存内容不符，不予计入"),
    showAll: say(
      (n: number) => `Show all ${n}`,
      (n) => `显示全部 ${n} 项`,
    ),
    showLatest: say("Show the latest", "仅显示最近的"),
  },
};
