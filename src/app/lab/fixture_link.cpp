#include "app/lab/fixture_link.h"

#include <algorithm>
#include <cmath>

#include "base/privacy.h"
#include "devices/ios/link/faults.h"
#include "devices/wire/sha256.h"
#include "fixture/logic/protocol.h"
#include "model/raw_json.h"

namespace frameowl::lab {
namespace {

constexpr std::size_t kMaxPhoneFile = 64 << 20;
constexpr std::ptrdiff_t kMaxFolderDepth = 4;

std::string in_fixture(const std::string& path) { return fixture::kRoot + ('/' + path); }

RawValue list_of(const std::vector<std::string>& names) {
  return RawValue::array({names.begin(), names.end()});
}

}  // namespace

RawValue hashes_of(const std::map<std::string, std::string>& files) {
  RawValue hashes = RawValue::dictionary();
  for (const auto& [path, bytes] : files) hashes.add(path, devices::sha256(bytes));
  return hashes;
}

FixtureLink::FixtureLink(Station& station, const std::string& app)
    : station_(station), app_id_(app), phone_(station.attachment(), station.link()), files_(phone_, app) {}

FixtureLink::~FixtureLink() {
  try {
    if (instruments_) instruments_->close();
  } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): hanging up closes them too.
  }
}

ios::Instruments& FixtureLink::instruments() {
  return instruments_ ? *instruments_ : instruments_.emplace(phone_.open_instruments(), station_.link());
}

Survey FixtureLink::survey() {
  Survey found;
  for (const char* folder : {fixture::kRuns, fixture::kRequests, fixture::kGates}) {
    if (has(folder)) read_all(folder, found.files);
  }
  found.facts = RawValue::dictionary({{"udid", phone_alias(phone_.facts().udid)},
                                      {"simulated", phone_.facts().simulated},
                                      {"unix_ms", unix_ms()},
                                      {"host_ns", station_.now()},
                                      {"pid", pid()},
                                      {"build", json(fixture::kBuildFile)},
                                      {"state", json(fixture::kStateFile)},
                                      {"free_bytes", files_.free_bytes()},
                                      {"runs", list_of(names_in(fixture::kRuns))},
                                      {"archived", list_of(names_in(fixture::kArchive))},
                                      {"sha256", hashes_of(found.files)}});
  return found;
}

std::int64_t FixtureLink::pid() {
  if (!app_) {
    const std::vector<ios::App> apps = ios::installed_apps(instruments());
    const auto found = std::ranges::find(apps, app_id_, &ios::App::bundle_id);
    if (found == apps.end()) throw LinkError(ios::kNoApp, say("{} is not installed", app_id_));
    app_ = *found;
  }
  ios::DeviceInfo info(instruments());
  const std::vector<ios::Process> processes = info.processes();
  info.close();
  const ios::Process* process = ios::find_process(*app_, processes);
  return process != nullptr ? process->pid : 0;
}

std::int64_t FixtureLink::unix_ms() { return std::llround(phone_.unix_seconds() * 1000); }

ios::ClockReading FixtureLink::clock() { return ios::DeviceInfo(instruments()).clock(); }

bool FixtureLink::has(const std::string& path) {
  try {
    files_.info(in_fixture(path));
    return true;
  } catch (const LinkError& error) {
    if (!error.is(ios::kFileRefused)) throw;
    return false;
  }
}

std::string FixtureLink::read(const std::string& path) {
  return files_.read(in_fixture(path), kMaxPhoneFile);
}

RawValue FixtureLink::json(const std::string& path) {
  return has(path) ? parse_json(read(path)).value_or(RawValue()) : RawValue();
}

std::vector<std::string> FixtureLink::names_in(const std::string& folder) {
  return has(folder) ? files_.list(in_fixture(folder)) : std::vector<std::string>();
}

// The names become paths on this computer.
void FixtureLink::read_all(const std::string& path, std::map<std::string, std::string>& files) {
  if (!files_.info(in_fixture(path)).is_folder) {
    files[path] = read(path);
    return;
  }
  if (std::ranges::count(path, '/') > kMaxFolderDepth) devices::bad_data(say("folders nested too deeply"));
  for (const std::string& name : files_.list(in_fixture(path))) {
    if (name.empty() || name.find_first_of("/\n") != std::string::npos)
      devices::bad_data(say("a bad file name"));
    read_all((path + '/').append(name), files);
  }
}

void FixtureLink::make_folder_for(const std::string& path) {
  const std::string folder = path.substr(0, path.rfind('/'));
  if (!has(folder)) files_.make_folder(in_fixture(folder));
}

void FixtureLink::write(const std::string& path, std::string_view bytes) {
  make_folder_for(path);
  files_.write(in_fixture(path), bytes);
}

void FixtureLink::rename(const std::string& from, const std::string& to) {
  if (has(to)) throw LinkError(ios::kFileRefused, say("{} exists on the phone already", to));
  make_folder_for(to);
  files_.rename(in_fixture(from), in_fixture(to));
}

void FixtureLink::terminate(std::int64_t process) { ios::ProcessControl(instruments()).terminate(process); }

std::int64_t FixtureLink::launch() {
  return ios::ProcessControl(instruments()).launch(app_id_, {.kill_existing = false});
}

}  // namespace frameowl::lab
