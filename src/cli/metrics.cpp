#include <memory>

#include "catalog/metric_selection.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "output/metrics/metric_views.h"

namespace frameowl::cli {

Command metrics_command() {
  struct Arguments {
    std::string id;
    std::string platform;
    std::string json;
    bool markdown = false;
  };
  const auto arguments = std::make_shared<Arguments>();
  return {"metrics",
          say("List the metrics, or say what one can and cannot tell"),
          {
              {"ID", &arguments->id, "", say("A metric, or a glob such as '*.gpu.*'")},
              {"--platform", &arguments->platform, "ios|android", say("Only that platform's")},
              {"--markdown", &arguments->markdown, "", say("Print Markdown tables")},
              json_argument(arguments->json),
          },
          [arguments] {
            check_outputs({}, {arguments->json});
            const std::vector<metrics::Metric> chosen =
                metrics::select_metrics(arguments->platform, arguments->id);
            write_reports(
                [&] { return arguments->markdown ? metrics::to_markdown(chosen) : metrics::to_text(chosen); },
                {{arguments->json, [&] { return metrics::to_json(chosen); }}});
            return ExitCode::kDone;
          }};
}

}  // namespace frameowl::cli
