#include "app/batch/journal.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/text.h"
#include "json/json.h"
#include "os/system_reason.h"

namespace frameowl::batch {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(IncidentRow, kind, start_ns, end_ns, lost_ns, cause, culprit, shares)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CulpritRow, id, cause, culprit)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRow, error, format, simulated, complete, problems, device, tags, app,
                                   pid, end_ns, length_ns, values, incidents, culprits)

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

}  // namespace

Journal::Journal(std::string path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0644)) {
  if (!file_) fail();
  if (flock(file_.number(), LOCK_EX | LOCK_NB) != 0) {
    throw Error(Error::Kind::kUsage, say("another batch is writing to that folder"),
                say("Wait for it, or give another -o."));
  }
  index_lines();
}

// A batch that was killed can leave half a line, which the next line then overwrites.
void Journal::index_lines() {
  std::ifstream file(path_, std::ios::binary);
  for (std::string line; std::getline(file, line) && !file.eof(); end_ += line.size() + 1) {
    if (line.size() <= kKeyDigits || !nlohmann::json::accept(line.begin() + kKeyDigits, line.end())) continue;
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
  errno = ENOSPC;  // which a short write does not set
  if (pwrite(file_.number(), line.data(), line.size(), static_cast<off_t>(end_)) != std::ssize(line)) fail();
  return {std::exchange(end_, end_ + line.size()) + kKeyDigits, json.size()};
}

RunRow Journal::read(Place place) const {
  std::string json(place.size, '\0');
  if (pread(file_.number(), json.data(), json.size(), static_cast<off_t>(place.offset)) != std::ssize(json))
    fail();
  try {
    return nlohmann::json::parse(json).get<RunRow>();
  } catch (const nlohmann::json::exception&) {
    throw Error(Error::Kind::kInput, say("{} is damaged", path_), say("Delete it, and run the batch again."));
  }
}

void Journal::fail() const {
  throw Error(Error::Kind::kOutput, say("cannot write {}: {}", path_, system_reason(errno)),
              say("Check that you may write there, and that the disk has room. The batch will resume."));
}

}  // namespace frameowl::batch
