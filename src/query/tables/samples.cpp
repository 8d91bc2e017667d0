#include "query/tables/families.h"

namespace frameowl::query {
namespace {

const Series& series_in(const Row& row) { return row.run().series[row.part.owner]; }

std::optional<Measured> sample_in(const Row& row) {
  return series_in(row).at(series_in(row).first_tick + row.index);
}

void list_series(Input& input, PartList& parts) {
  for (std::size_t series = 0; series < input.run().series.size(); ++series)
    parts.add(input, input.run().series[series].values.size(), series);
}

const StackSample& stack_sample_in(const Row& row) { return row.run().profile.samples[row.index]; }

const StackNode& innermost(const Row& row) {
  static const StackNode none;
  const StackId stack = stack_sample_in(row).stack;
  return stack == kNone ? none : row.run().profile.stacks[stack];
}

Cell whole_stack(const Row& row) {
  const Run& run = row.run();
  std::string text;
  for (StackId id = stack_sample_in(row).stack; id != kNone; id = run.profile.stacks[id].caller) {
    const StackNode& node = run.profile.stacks[id];
    text.insert(0, text.empty() ? "" : ";")
        .insert(0, run.strings[node.function != 0 ? node.function : node.library]);
  }
  return text;
}

const LogLine& log_line_in(const Row& row) { return row.run().log[row.index]; }

}  // namespace

void add_sample_tables(std::vector<Table>& tables) {
  tables.push_back(
      {"sample",
       list_series,
       {
           {"ts", kInteger,
            [](const Row& row) -> Cell { return row.run().span_of(series_in(row), row.index).start; }},
           {"dur", kInteger,
            [](const Row& row) -> Cell { return row.run().span_of(series_in(row), row.index).length(); }},
           {"metric", kText, [](const Row& row) -> Cell { return series_in(row).key.metric; }, Key::kOfPart},
           {"instance", kText, [](const Row& row) -> Cell { return series_in(row).key.instance; },
            Key::kOfPart},
           {"value", kReal, [](const Row& row) -> Cell { return sample_in(row); }},
           {"reason", kText,
            [](const Row& row) -> Cell { return *sample_in(row) ? "" : sample_in(row)->reason(); }},
       },
       [](const Row& row) { return sample_in(row).has_value(); }});
  tables.push_back(
      {"stack_sample",
       [](Input& input, PartList& parts) { parts.add(input, input.run().profile.samples.size()); },
       {
           {"ts", kInteger, [](const Row& row) -> Cell { return stack_sample_in(row).time; }, Key::kTime},
           {"utid", kInteger,
            [](const Row& row) -> Cell { return row.input().utid(stack_sample_in(row).thread); }},
           {"function", kText,
            [](const Row& row) -> Cell { return row.run().strings[innermost(row).function]; }},
           {"library", kText,
            [](const Row& row) -> Cell { return row.run().strings[innermost(row).library]; }},
           {"source_file", kText,
            [](const Row& row) -> Cell { return row.run().strings[innermost(row).file]; }},
           {"line", kInteger,
            [](const Row& row) -> Cell { return innermost(row).line == 0 ? Cell() : innermost(row).line; }},
           {"stack", kText, whole_stack},
       }});
  tables.push_back(
      {"mark",
       [](Input& input, PartList& parts) { parts.add(input, input.run().marks.size()); },
       {
           {"ts", kInteger, [](const Row& row) -> Cell { return row.run().marks[row.index].time; }},
           {"kind", kText, [](const Row& row) -> Cell { return row.run().marks[row.index].kind; }},
           {"text", kText, [](const Row& row) -> Cell { return row.run().marks[row.index].text; }},
       }});
  tables.push_back(
      {"log",
       [](Input& input, PartList& parts) { parts.add(input, input.run().log.size()); },
       {
           {"ts", kInteger, [](const Row& row) -> Cell { return log_line_in(row).time; }, Key::kTime},
           {"utid", kInteger,
            [](const Row& row) -> Cell { return row.input().utid(log_line_in(row).thread); }},
           {"prio", kInteger, [](const Row& row) -> Cell { return log_line_in(row).priority; }},
           {"tag", kText, [](const Row& row) -> Cell { return row.run().strings[log_line_in(row).tag]; }},
           {"msg", kText, [](const Row& row) -> Cell { return row.run().strings[log_line_in(row).text]; }},
       }});
}

}  // namespace frameowl::query
