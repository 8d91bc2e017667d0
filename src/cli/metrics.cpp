#include <memory>

#include "base/output_file.h"
#include "cli/commands.h"
#include "cli/outputs.h"
#include "metrics/selection.h"
#include "views/metrics/metric_views.h"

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
          "List the metrics, or say what one can and cannot tell",
          {
              {"ID", &arguments->id, "", "A metric, or a glob such as '*.gpu.*'"},
              {"--platform", &arguments->platform, "ios|android", "Only that platform's"},
              {"--markdown", &arguments->markdown, "", "Print Markdown tables"},
              {"--json", &arguments->json, "FILE", "Write them as JSON; - for standard output"},
          },
          [arguments] {
            check_outputs({}, {arguments->json});
            const std::vector<metrics::Metric> chosen =
                metrics::select_metrics(arguments->platform, arguments->id);
            if (arguments->json != "-") {
              write_output("-",
                           arguments->markdown ? metrics::to_markdown(chosen) : metrics::to_text(chosen));
            }
            if (!arguments->json.empty()) write_output(arguments->json, metrics::to_json(chosen));
            return ExitCode::kDone;
          }};
}

}  // namespace frameowl::cli
