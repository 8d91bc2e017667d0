import { say } from "../language";

export const workbench = {
  shell: {
    pages: say("Pages", "页面"),
    skip: say("Skip to the page", "跳到页面内容"),
    noPage: say("No such page", "没有此页面"),
    noPageTitle: say("This address leads nowhere", "此地址无效"),
    noPageBody: say("Choose a page from the bar above.", "请从上方导航栏选择页面。"),
    platform: say("Platform", "平台"),
    platforms: { ios: "iOS", android: "Android" },
  },

  server: {
    gone: say("Frameowl does not answer", "Frameowl 没有响应"),
    goneFix: say(
      "Start it again with frameowl serve, and open the address that it prints.",
      "请用 frameowl serve 重新启动，并打开它输出的地址。",
    ),
    noToken: say("This tab has no access", "此标签页没有访问权限"),
    noTokenFix: say(
      "Open the address that frameowl serve printed: it holds the token.",
      "请打开 frameowl serve 输出的地址，其中带有令牌。",
    ),
  },

  manual: {
    title: say("Metrics", "指标"),
    caption: say(
      "What each number is, where it comes from, and what it cannot tell.",
      "每个数值的含义、来源，以及它不能说明什么。",
    ),
    search: say("Search metrics", "搜索指标"),
    groups: say("Groups", "分组"),
    all: say("All", "全部"),
    better: {
      lower: say("lower is better", "越低越好"),
      higher: say("higher is better", "越高越好"),
    } as Record<string, string>,
    filesOnly: say("from files only", "仅来自文件"),
    none: say("No metric matches", "没有匹配的指标"),
    noneBody: say("Try fewer words, or the other platform.", "请减少关键词，或切换平台。"),
  },
};
