#include "output/html/recording_report.h"

#include <openssl/evp.h>

#include <algorithm>
#include <set>

#include "base/error.h"
#include "output/analysis/json_parts.h"
#include "output/charts/frame_chart.h"
#include "output/charts/metric_json.h"
#include "output/charts/recording_json.h"
#include "output/charts/series_chart.h"
#include "recording/reader.h"

namespace frameowl::html {
namespace {

// Ten minutes at 60 FPS keep each frame.
constexpr std::size_t kFrameRows = 40'000;
// All series share these.
constexpr std::size_t kSeriesBuckets = 200'000;
constexpr std::size_t kLeastBuckets = 200;

std::string data_url(const std::string& image) {
  std::string digits((image.size() + 2) / 3 * 4 + 1, '\0');
  digits.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(digits.data()),
                                reinterpret_cast<const unsigned char*>(image.data()),
                                static_cast<int>(image.size())));
  return "data:" + charts::image_type(image) + ";base64," + digits;
}

// Those of the longest janks, as far as they fit.
Json screenshots_json(const Run& run, const RecordingSummary& summary, std::size_t bytes_left) {
  Json screenshots = Json::object();
  if (!run.capture.attachment_file) return screenshots;
  const recording::Reader reader(*run.capture.attachment_file);
  std::set<std::int64_t> seen;
  std::vector<Jank> janks = summary.janks;
  std::ranges::stable_sort(janks, std::greater(), &Jank::frame_time);
  for (const Jank& jank : janks) {
    if (!jank.screenshot || !seen.insert(*jank.screenshot).second) continue;
    std::string url;
    try {
      url = data_url(reader.attachment_bytes(*jank.screenshot));
    } catch (const Error&) {
      // A damaged picture costs only itself.
      continue;
    }
    if (url.size() > bytes_left) continue;
    bytes_left -= url.size();
    screenshots.set(std::to_string(*jank.screenshot), url);
  }
  return screenshots;
}

Json metrics_json(const Run& run) {
  std::set<std::string_view> recorded;
  for (const Series& series : run.series) recorded.insert(series.key.metric);
  Json list = Json::array();
  for (const metrics::Metric& metric : metrics::registry()) {
    if (recorded.contains(metric.id)) list.push(charts::metric_json(metric));
  }
  return list;
}

}  // namespace

Json recording_report(const Run& run, const Analysis& analysis, const ReportOptions& options) {
  const Interval window = analysis.window.clipped_to(charts::span_of(run));
  const std::size_t buckets = std::max(kLeastBuckets, kSeriesBuckets / (run.series.size() + 1));
  return {{"result", result_json::whole_json(run, analysis, options.file)},
          {"recording", charts::recording_json(run, "")},
          {"series", charts::series_json(run, window, buckets)},
          {"frames", charts::frames_json(run, window, kFrameRows)},
          {"metrics", metrics_json(run)},
          {"screenshots", screenshots_json(run, *analysis.recording, options.screenshot_bytes)}};
}

}  // namespace frameowl::html
