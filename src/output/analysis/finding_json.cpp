#include "output/analysis/json_parts.h"

namespace frameowl::result_json {

Json finding_json(const Run& run, const Finding& finding) {
  Json values = Json::object();
  for (const auto& [name, value] : finding.values) values.set(name, to_millionth(value));
  const auto stack_json = [&](const Finding::Stack& stack) {
    return Json{{"functions", Json::array_of(stack.functions)},
                {finding.stack_unit, to_millionth(stack.weight)}};
  };
  Json json{{"id", finding.id},
            {"title", finding.title},
            {"subject", text_or_null(finding.subject)},
            {"stands_out", finding.stands_out},
            {"observation", finding.observation},
            {"candidates", Json::array_of(finding.candidates)},
            {"next_check", finding.next_check},
            {"cannot_conclude", finding.cannot_conclude},
            {"remedy", finding.remedy},
            {"owner", finding.owner == Finding::Owner::kApp ? "app" : "platform"},
            {"pid", finding.process == kNone ? Json() : Json(run.processes[finding.process].pid)},
            {"process", finding.process == kNone ? Json() : Json(run.process_name(finding.process))}};
  add_span(json, finding.evidence);
  json.set("values", values).set("stacks", Json::array_of(finding.stacks, stack_json));
  return json;
}

}  // namespace frameowl::result_json
