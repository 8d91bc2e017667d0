#include "import/xctrace/contents_handler.h"

#include <cmath>

#include "base/text.h"

namespace frameowl::xctrace {
namespace {

constexpr std::size_t kMaxRuns = 1000;
constexpr std::size_t kMaxTables = 10'000;

std::optional<Nanos> duration_of(const std::string& seconds) {
  const std::optional<double> value = to_real(seconds);
  if (!value || *value < 0 || *value >= to_seconds(kMaxTime) / 2) return std::nullopt;
  return std::llround(*value * kSecond);
}

}  // namespace

void ContentsHandler::open(std::string_view name, Attributes attributes) {
  std::vector<ListedRun>& runs = contents_.runs;
  if (name == "run" && path_.size() == 1) {
    if (runs.size() == kMaxRuns) throw too_large(say("{} runs", kMaxRuns));
    runs.emplace_back().number = to_number<int>(attributes["number"]).value_or(0);
  } else if (name == "device" && is_in("target")) {
    runs.back().platform = attributes["platform"];
    runs.back().device_model = attributes["model"];
    runs.back().device_id = attributes["uuid"];
    runs.back().os_version = attributes["os-version"];
  } else if (name == "process" && is_in("target")) {
    runs.back().process_name = attributes["name"];
    runs.back().pid = to_number<std::int64_t>(attributes["pid"]).value_or(0);
  } else if (name == "table" && is_in("data")) {
    if (runs.back().tables.size() == kMaxTables) throw too_large(say("{} tables", kMaxTables));
    runs.back().tables.emplace_back(attributes["schema"]);
  }
  path_.emplace_back(name);
}

void ContentsHandler::close(std::string_view name, std::string_view text) {
  path_.pop_back();
  if (path_.empty() || !is_in("summary")) return;
  ListedRun& run = contents_.runs.back();
  if (name == "duration") run.duration = duration_of(std::string(text));
  if (name == "end-reason") run.end_reason = text;
  if (name == "template-name") run.template_name = text;
  if (name == "instruments-version") run.instruments_version = text;
}

}  // namespace frameowl::xctrace
