import { say } from "../language";

export const library = {
  library: {
    title: say("Library", "资料库"),
    caption: say("Your recordings and traces, on this computer.", "这台电脑上的录制和 Trace。"),
    search: say("Search name, app, device, tag…", "搜索名称、应用、设备、标签…"),
    show: say("Show", "显示"),
    kinds: {
      all: say("All", "全部"),
      recording: say("Recordings", "录制"),
      trace: say("Traces", "Trace"),
      trash: say("Trash", "回收站"),
    },
    kind: { recording: say("Recording", "录制"), trace: "Trace" },
    recent: {
      recording: say("Recent recordings", "最近的录制"),
      trace: say("Recent traces", "最近的 Trace"),
    },
    showAll: say("Show all", "显示全部"),
    add: say("Add files", "添加文件"),
    empty: say("Your library is empty", "资料库是空的"),
    emptyBody: say("Record a phone, or drop a trace on this page.", "录制一台手机，或把 Trace 拖到此页面。"),
    recordOne: say("Record a phone", "录制手机"),
    noMatch: say("Nothing matches", "没有匹配项"),
    noMatchBody: say("Try fewer words, or another kind.", "请减少关键词，或切换类型。"),
    name: say("Name", "名称"),
    build: say(
      (name: string) => `build ${name}`,
      (name) => `版本 ${name}`,
    ),
    appAndBuild: say("App and build", "应用与版本"),
    device: say("Device", "设备"),
    date: say("Date", "日期"),
    length: say("Length", "时长"),
    actions: say("Actions", "操作"),
    states: {
      running: say("Recording", "录制中"),
      interrupted: say("Interrupted", "已中断"),
      partial: say("Partial", "不完整"),
    },
    edit: say("Rename, tag or note", "重命名、标签和备注"),
    tags: say("Tags", "标签"),
    tagsExample: say("nightly, build=1042", "每日构建, build=1042"),
    notes: say("Notes", "备注"),
    delete: say("Delete", "删除"),
    deleted: say(
      (name: string) => `Deleted “${name}”`,
      (name) => `已删除“${name}”`,
    ),
    undo: say("Undo", "撤销"),
    restore: say("Restore", "恢复"),
    restored: say(
      (name: string) => `Restored “${name}”`,
      (name) => `已恢复“${name}”`,
    ),
    keptUntil: say("Kept until", "保留至"),
    trashEmpty: say("The trash is empty", "回收站是空的"),
    trashEmptyBody: say("What you delete stays here for seven days.", "删除的内容会在这里保留七天。"),
    tag: say("Tag", "标签"),
    anyTag: say("Any tag", "全部标签"),
    target: say("Target (FPS)", "目标帧率（FPS）"),
    noTarget: say("None", "无"),
    targetTag: say(
      (fps: string) => `target ${fps} FPS`,
      (fps) => `目标 ${fps} FPS`,
    ),
    scope: say("What to export", "导出范围"),
    whole: say("All of it", "全部"),
    alwaysWhole: say("Always all of it.", "始终包含全部内容。"),
    added: say(
      (name: string) => `Added “${name}”`,
      (name) => `已添加“${name}”`,
    ),
    marks: say("Scenes and markers", "场景和标记"),
    marksCaption: say(
      "A scene that is removed becomes part of the one before it.",
      "删除的场景会并入前一个场景。",
    ),

    markKinds: { scene: say("Scene", "场景"), marker: say("Marker", "标记") } as Record<string, string>,
    markAt: say(
      (kind: string, time: string) => `${kind} at ${time}`,
      (kind, time) => `${time} 的${kind}`,
    ),
    removeMark: say(
      (name: string) => `Remove “${name}”`,
      (name) => `删除“${name}”`,
    ),
    export: say("Export", "导出"),
    formats: {
      html: {
        name: say("Report", "报告"),
        about: say("One HTML file to send on. It works offline.", "单个 HTML 文件，可离线打开，便于分享。"),
      },
      xlsx: {
        name: "Excel",
        about: say(
          "A summary, each scene's statistics, and a row for each second.",
          "汇总、各场景的统计，以及每秒一行的数据。",
        ),
      },
      csv: {
        name: "CSV",
        about: say("A row for each second, a column for each series.", "每秒一行，每个序列一列。"),
      },
      jsonl: {
        name: "JSON Lines",
        about: say("Each sample, with its reason and receipt.", "每个样本及其缺失原因和凭据。"),
      },
      json: { name: "JSON", about: say("The analysis, for scripts.", "分析结果，供脚本使用。") },
      frames: {
        name: say("Frames as CSV", "帧数据 CSV"),
        about: say("A row for each frame, with its cause.", "每帧一行，附带原因。"),
      },
      perfetto: {
        name: say("Perfetto trace", "Perfetto Trace"),
        about: say("Frames and counters, for ui.perfetto.dev.", "帧和计数器，可在 ui.perfetto.dev 打开。"),
      },
      sqlite: {
        name: "SQLite",
        about: say("Samples, frames and raw events, as tables.", "样本、帧和原始事件，以表的形式给出。"),
      },
      recording: {
        name: say("The recording itself", "录制文件"),
        about: say("With raw events. Any Frameowl opens it.", "包含原始事件，可用 Frameowl 打开。"),
      },
      trace: {
        name: say("The file itself", "原始文件"),
        about: say("As it was added.", "与添加时完全一致。"),
      },
    },
  },
};
