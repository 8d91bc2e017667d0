import { say } from "../language";

export const query = {
  query: {
    title: say("Query", "查询"),
    caption: say(
      "Ask this run in SQL, with the tables of Perfetto's trace_processor. Times are nanoseconds.",
      "用 SQL 查询此次运行，表与 Perfetto 的 trace_processor 相同。时间以纳秒计。",
    ),
    back: say("Back to the results", "返回结果"),
    sql: say("SQL", "SQL"),
    run: say("Run", "运行"),
    keys: say("Ctrl+Enter runs it", "按 Ctrl+Enter 运行"),
    running: say("Running the query…", "正在运行查询…"),
    name: say("Name to save it under", "保存的名称"),
    save: say("Save", "保存"),
    saved: say("Saved queries", "已保存的查询"),
    noneSaved: say("A query that you save is offered for every run.", "保存的查询可用于每次运行。"),
    remove: say(
      (name: string) => `Remove ${name}`,
      (name) => `删除 ${name}`,
    ),
    removed: say(
      (name: string) => `Removed ${name}`,
      (name) => `已删除 ${name}`,
    ),
    replaced: say(
      (name: string) => `Replaced ${name}`,
      (name) => `已替换 ${name}`,
    ),
    examples: say("Examples", "示例"),
    tables: say("Tables", "表"),
    answer: say("Answer", "结果"),
    rows: say(
      (count: number) => (count === 1 ? "1 row" : `${count} rows`),
      (count) => `${count} 行`,
    ),
    firstRows: say(
      (count: number) => `The first ${count} rows. Narrow the query to see the rest.`,
      (count) => `前 ${count} 行。要查看其余内容，请缩小查询范围。`,
    ),
    onTimeline: say("Open the timeline here", "在此处打开时间线"),
  },
};
