#include "app/batch/journal.h"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "json/json.h"
#include "model/raw_json.h"
#include "os/system_reason.h"

namespace frameowl::batch {

namespace {

// A line is the key in hexadecimal, then the row as JSON.
constexpr std::size_t kKeyDigits = 16;

Json row_json(const RunRow& row) {
  const auto share = [](const auto& each) { return Json::array({each.first, each.second}); };
  const auto incident = [&](const IncidentRow& each) {
    return Json{{"kind", each.kind},
                {"start_ns", each.start_ns},
                {"end_ns", each.end_ns},
                {"lost_ns", each.lost_ns},
                {"cause", each.cause},
                {"culprit", each.culprit},
                {"shares", Json::array_of(each.shares, share)}};
  };
  const auto culprit = [](const CulpritRow& each) {
    return Json{{"id", each.id}, {"cause", each.cause}, {"culprit", each.culprit}};
  };
  Json values = Json::object();
  for (const auto& [name, value] : row.values) values.set(name, value);
  return {{"error", row.error},
          {"format", row.format},
          {"simulated", row.simulated},
          {"complete", row.complete},
          {"problems", row.problems},
          {"device", row.device},
          {"tags", row.tags},
          {"app", row.app},
          {"pid", row.pid},
          {"end_ns", row.end_ns},
          {"length_ns", row.length_ns},
          {"values", values},
          {"incidents", Json::array_of(row.incidents, incident)},
          {"culprits", Json::array_of(row.culprits, culprit)}};
}

RunRow row_from(const RawValue& json) {
  const auto whole = [](const RawValue& value) { return value.integer().value_or(0); };
  RunRow row = {.error = json["error"].text(),
                .format = json["format"].text(),
                .simulated = json["simulated"].is_true(),
                .complete = json["complete"].is_true(),
                .problems = json["problems"].text(),
                .device = json["device"].text(),
                .tags = json["tags"].text(),
                .end_ns = whole(json["end_ns"]),
                .length_ns = whole(json["length_ns"]),
                .app = json["app"].text(),
                .pid = whole(json["pid"])};
  for (const RawValue& name : json["values"].keys()) {
    if (const std::optional<double> value = json["values"][name.text()].number())
      row.values[name.text()] = *value;
  }
  for (const RawValue& each : json["culprits"].items())
    row.culprits.push_back({each["id"].text(), each["cause"].text(), each["culprit"].text()});
  for (const RawValue& each : json["incidents"].items()) {
    row.incidents.push_back({each["kind"].text(), whole(each["start_ns"]), whole(each["end_ns"]),
                             whole(each["lost_ns"]), each["cause"].text(), each["culprit"].text()});
    for (const RawValue& share : each["shares"].items()) {
      const auto index = static_cast<std::size_t>(whole(share.at(0)));
      if (index < row.culprits.size()) row.incidents.back().shares.emplace_back(index, whole(share.at(1)));
    }
  }
  return row;
}

}  // namespace

Journal::Journal(std::string path) : path_(std::move(path)), file_(path_, File::Mode::kUpdateOrCreate) {
  if (!file_) fail();
  if (!file_.try_lock(File::Lock::kExclusive)) {
    throw Error(Error::Kind::kUsage, say("another batch is writing to that folder"),
                say("Wait for it, or give another -o."));
  }
  index_lines();
}

// A batch that was killed can leave half a line, which the next line then overwrites.
void Journal::index_lines() {
  std::ifstream file(std::filesystem::path(path_), std::ios::binary);
  for (std::string line; std::getline(file, line) && !file.eof(); end_ += line.size() + 1) {
    if (line.size() <= kKeyDigits || !parse_json(std::string_view(line).substr(kKeyDigits))) continue;
    const std::uint64_t key = to_number<std::uint64_t>(line.substr(0, kKeyDigits), 16).value_or(0);
    earlier_[key] = {end_ + kKeyDigits, line.size() - kKeyDigits};
  }
}

std::optional<Journal::Place> Journal::find(std::uint64_t key) const {
  const auto found = earlier_.find(key);
  return found == earlier_.end() ? std::nullopt : std::optional(found->second);
}

Journal::Place Journal::add(std::uint64_t key, const RunRow& row) {
  const std::string json = row_json(row).text();
  const std::string line = fmt::format("{:0{}x}{}\n", key, kKeyDigits, json);
  const std::lock_guard lock(mutex_);
  if (!file_.write_at(end_, line)) fail();
  return {std::exchange(end_, end_ + line.size()) + kKeyDigits, json.size()};
}

RunRow Journal::read(Place place) const {
  std::string json(place.size, '\0');
  const std::optional<std::size_t> count = file_.read_at(place.offset, json);
  if (!count) fail();
  if (const std::optional<RawValue> row = parse_json(json); row && *count == json.size())
    return row_from(*row);
  throw Error(Error::Kind::kInput, say("{} is damaged", path_), say("Delete it, and run the batch again."));
}

void Journal::fail() const {
  throw Error(Error::Kind::kOutput, say("cannot write {}: {}", path_, system_reason()),
              say("Check that you may write there, and that the disk has room. The batch will resume."));
}

}  // namespace frameowl::batch
