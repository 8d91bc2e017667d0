#include "app/library/item.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>

#include "json/values.h"
#include "model/live/state_name.h"
#include "model/raw_json.h"

namespace frameowl::library {
namespace {

constexpr std::string_view kHeadline[] = {
    "frames", "late", "fps", "fps_low_1pct", "jank", "big_jank", "stutter_percent", "frame_time_p99_ms"};

constexpr std::pair<const char*, std::string Item::*> kTexts[] = {
    {"id", &Item::id},         {"name", &Item::name},         {"notes", &Item::notes},
    {"format", &Item::format}, {"platform", &Item::platform}, {"app", &Item::app},
    {"build", &Item::build},   {"device", &Item::device},     {"state", &Item::state},
    {"origin", &Item::origin}};

RawValue headline_of(const App& app) {
  Json headline = Json::object();
  for (const auto& [name, value] : named_values(app)) {
    if (std::ranges::count(kHeadline, name) > 0) headline.set(name, to_millionth(value));
  }
  return *parse_json(headline.text());
}

// Version 0.1 stored {"missing": REASON} in the place of a number.
RawValue stored_headline(const RawValue& stored) {
  if (stored.keys().empty() || stored["missing"].has_keys()) return stored;
  RawValue headline = RawValue::dictionary();
  RawValue missing = RawValue::dictionary();
  for (std::size_t i = 0; i < stored.keys().size(); ++i) {
    headline.add(stored.keys()[i], stored.at(i).has_keys() ? RawValue() : stored.at(i));
    if (stored.at(i).has_keys()) missing.add(stored.keys()[i], stored.at(i)["missing"]);
  }
  headline.add("missing", missing);
  return headline;
}

}  // namespace

bool Item::mentions(const std::string& word) const {
  const auto has = [&](const std::string& text) { return strcasestr(text.c_str(), word.c_str()) != nullptr; };
  return has(name) || has(app) || has(build) || has(device) || has(notes) || std::ranges::any_of(tags, has);
}

void describe(Item& item, const RecordingInfo& info) {
  const Subject& subject = info.subject;
  item.format = "recording";
  item.platform = subject.platform;
  item.app = subject.app_id;
  item.build = subject.app_version;
  item.device = subject.phone_name.empty() ? subject.model : subject.phone_name;
  item.simulated = subject.simulated;
  item.date_ms = info.started_unix_ms;
  item.duration = info.duration;
  item.state = state_name(info.state);
}

void describe(Item& item, const Run& trace, const Analysis& analysis) {
  item.complete = analysis.health.complete;
  if (!analysis.apps.empty()) item.headline = headline_of(analysis.apps.front());
  if (trace.capture.live) return describe(item, *trace.capture.live);

  item.format = trace.capture.format;
  item.platform = item.format == "xctrace" ? "ios" : "android";
  item.app = analysis.apps.empty() ? "" : analysis.apps.front().name;
  const auto package = std::ranges::find(trace.packages, item.app, &Package::name);
  if (package != trace.packages.end() && package->version_code != 0) {
    item.build = std::to_string(package->version_code);
  }
  item.device = trace.capture.fingerprint;
  item.simulated = trace.capture.simulated;
  item.duration = trace.span.length();
}

std::vector<std::string> tags_of(const std::map<std::string, std::string>& pairs) {
  std::vector<std::string> tags;
  tags.reserve(pairs.size());
  for (const auto& [key, value] : pairs) tags.push_back(fmt::format("{}={}", key, value));
  return tags;
}

std::string to_json(const Item& item) {
  RawValue json =
      RawValue::dictionary({{"kind", item.is_recording() ? "recording" : "trace"},
                            {"tags", RawValue::array(RawValue::List(item.tags.begin(), item.tags.end()))},
                            {"simulated", item.simulated},
                            {"date_ms", item.date_ms},
                            {"duration", to_seconds(item.duration)},
                            {"size", item.size},
                            {"complete", item.complete},
                            {"headline", item.headline}});
  for (const auto& [name, text] : kTexts) json.add(name, item.*text);
  return to_json(json);
}

std::optional<Item> parse_item(std::string_view json) {
  const RawValue fields = parse_json(json).value_or(RawValue());
  if (!fields["headline"].has_keys()) return std::nullopt;
  Item item;
  for (const auto& [name, text] : kTexts) item.*text = fields[name].text();
  for (const RawValue& tag : fields["tags"].items()) item.tags.push_back(tag.text());
  item.simulated = fields["simulated"].is_true();
  item.date_ms = fields["date_ms"].integer().value_or(0);
  item.duration = std::llround(fields["duration"].number().value_or(0) * kSecond);
  item.size = fields["size"].integer().value_or(0);
  item.complete = fields["complete"].is_true();
  item.headline = stored_headline(fields["headline"]);
  return item;
}

}  // namespace frameowl::library
