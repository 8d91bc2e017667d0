#include "app/library/item.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "analysis/frames/target.h"
#include "base/text.h"
#include "catalog/formats.h"
#include "json/values.h"
#include "model/live/state_name.h"
#include "model/raw_json.h"

namespace frameowl::library {
namespace {

constexpr std::string_view kHeadline[] = {
    "frames", "late", "fps", "fps_low_1pct", "jank", "big_jank", "stutter_percent", "frame_time_p99_ms"};

constexpr std::pair<const char*, std::string Item::*> kTexts[] = {
    {"id", &Item::id},         {"name", &Item::name},          {"notes", &Item::notes},
    {"format", &Item::format}, {"platform", &Item::platform},  {"app", &Item::app},
    {"build", &Item::build},   {"device", &Item::device},      {"state", &Item::state},
    {"origin", &Item::origin}, {"extension", &Item::extension}};

bool is_same_mark(const Mark& one, const Mark& other) {
  return one.time == other.time && one.kind == other.kind;
}

Nanos nanos_of(const RawValue& seconds) { return std::llround(seconds.number().value_or(0) * kSecond); }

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

std::string Item::build_name() const {
  for (std::string_view tag : tags) {
    if (take_prefix(tag, "build=")) return std::string(tag);
  }
  return build;
}

std::optional<double> Item::target_fps() const {
  for (std::string_view tag : tags) {
    const std::optional<double> fps =
        take_prefix(tag, kTargetTag) && take_prefix(tag, "=") ? to_real(tag) : std::nullopt;
    if (fps && *fps >= kLeastTargetFps && *fps <= kMostTargetFps) return fps;
  }
  return std::nullopt;
}

void Item::set_tag(const std::string& key, const std::string& value) {
  std::erase_if(tags, [&](const std::string& tag) { return tag.starts_with(key + "="); });
  tags.push_back(fmt::format("{}={}", key, value));
}

void Item::rename(std::string new_name) {
  const std::filesystem::path old_name(name);
  if (extension.empty() && !is_recording() && !contains(old_name.extension().string(), " ")) {
    extension = old_name.extension().string();
    if (extension == ".gz") extension.insert(0, old_name.stem().extension().string());
  }
  name = std::move(new_name);
}

void Item::rename_mark(const Mark& renamed) {
  std::erase_if(renamed_marks, [&](const Mark& earlier) { return is_same_mark(earlier, renamed); });
  renamed_marks.push_back(renamed);
}

std::vector<Mark> Item::amended(std::vector<Mark> marks) const {
  for (const Mark& renamed : renamed_marks) {
    for (Mark& mark : marks) {
      if (is_same_mark(mark, renamed)) mark.text = renamed.text;
    }
    std::erase_if(marks, [&](const Mark& mark) { return mark.text.empty() && is_same_mark(mark, renamed); });
  }
  return marks;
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
  item.platform = catalog::platform_of_format(item.format);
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
                            {"written_ms", item.written_ms},

                            {"duration", to_seconds(item.duration)},
                            {"size", item.size},
                            {"complete", item.complete},
                            {"headline", item.headline}});
  for (const auto& [name, text] : kTexts) json.add(name, item.*text);
  RawValue marks = RawValue::array();
  for (const Mark& mark : item.renamed_marks)
    marks.push(
        RawValue::dictionary({{"t", to_seconds(mark.time)}, {"kind", mark.kind}, {"text", mark.text}}));
  json.add("renamed_marks", marks);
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
  item.written_ms = fields["written_ms"].integer().value_or(0);

  for (const RawValue& mark : fields["renamed_marks"].items())
    item.renamed_marks.push_back({nanos_of(mark["t"]), mark["kind"].text(), mark["text"].text()});
  item.duration = nanos_of(fields["duration"]);
  item.size = fields["size"].integer().value_or(0);
  item.complete = fields["complete"].is_true();
  item.headline = stored_headline(fields["headline"]);
  return item;
}

}  // namespace frameowl::library
