#include <memory>

#include "catalog/metric_selection.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "output/compare/number_views.h"
#include "output/metrics/metric_views.h"

namespace frameowl::cli {
namespace {

ExitCode list_numbers(const std::string& glob, bool markdown, const std::string& json) {
  const std::vector<catalog::Number> chosen = compare::select_numbers(glob);
  write_reports(
      [&] { return markdown ? compare::to_markdown(chosen) : compare::page_of(chosen).text(false); },
      {{json, [&] { return compare::to_json(chosen).text() + '\n'; }}});
  return ExitCode::kDone;
}

}  // namespace

Command metrics_command() {
  struct Arguments {
    std::string id;
    std::string platform;
    std::string json;
    bool markdown = false;
    bool numbers = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {
      "metrics",
      say("List the metrics, or say what one can and cannot tell"),
      {
          {"ID", &arguments->id, "", say("A metric, or a glob such as '*.gpu.*'")},
          {"--platform", &arguments->platform, "ios|android", say("Only that platform's")},
          {"--numbers", &arguments->numbers, "", say("List the numbers that compare and check take instead")},
          {"--markdown", &arguments->markdown, "", say("Print Markdown tables")},
          json_argument(arguments->json),
      },
      [arguments] {
        check_outputs({}, {arguments->json});
        if (arguments->numbers) return list_numbers(arguments->id, arguments->markdown, arguments->json);
        const std::vector<metrics::Metric> chosen =
            metrics::select_metrics(arguments->platform, arguments->id);
        write_reports(
            [&] { return arguments->markdown ? metrics::to_markdown(chosen) : metrics::to_text(chosen); },
            {{arguments->json, [&] { return metrics::to_json(chosen); }}});
        return ExitCode::kDone;
      }};
}

}  // namespace frameowl::cli
