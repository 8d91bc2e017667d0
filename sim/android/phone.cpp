#include "sim/android/phone.h"

#include <fmt/core.h>

#include "base/error.h"
#include "base/wall_clock.h"
#include "sim/android/parts.h"
#include "sim/android/shell.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kHistory = 10'000;

struct Release {
  std::string_view name;
  int version;
  int sdk;
};

constexpr Release kReleases[] = {{"8", 8, 26},   {"8.1", 8, 27}, {"9", 9, 28},    {"10", 10, 29},
                                 {"11", 11, 30}, {"12", 12, 31}, {"12L", 12, 32}, {"13", 13, 33},
                                 {"14", 14, 34}, {"15", 15, 35}, {"16", 16, 36}};

const Release& release_of(std::string_view os) {
  std::string_view name = os;
  while (name.ends_with(".0")) name.remove_suffix(2);
  for (const Release& release : kReleases) {
    if (release.name == name) return release;
  }
  throw Error(Error::Kind::kUsage, fmt::format("Android {} is not simulated", os),
              "Give --os a version from 8 to 16.");
}

std::map<std::string, std::string> first_properties(const Release& release) {
  const std::string os = release.version == 8 ? fmt::format("8.{}.0", release.sdk - kReleases[0].sdk)
                                              : std::to_string(release.version);
  return {{"ro.frameowl.simulated", "1"},
          {"ro.build.fingerprint", fmt::format("frameowl/owl/owl:{}/SIM.1/1:user/release-keys", os)},
          {"ro.build.type", "user"},
          {"ro.build.version.release", os},
          {"ro.build.version.sdk", std::to_string(release.sdk)},
          {"ro.debuggable", "0"},
          {"ro.product.brand", "frameowl"},
          {"ro.product.cpu.abi", "arm64-v8a"},
          {"ro.product.device", "owl"},
          {"ro.product.manufacturer", "Frameowl"},
          {"ro.product.model", "Owl Phone"},
          {"ro.product.name", "owl"},
          {"ro.serialno", fmt::format("OWL5EED00{}", release.sdk)}};
}

}  // namespace

std::vector<std::string> android_states() {
  return {"unauthorized",     "offline",     "recovery",      "booting",
          "not-responding",   "low-memory",  "slow-dumps",    "short-frame-history",
          "screen-off",       "second-user", "no-layer-list", "no-frame-source",
          "adaptive-refresh", "many-layers", "deadlocked",    "not-compiled"};
}

Phone::Phone(Settings settings)
    : settings_(std::move(settings)),
      sdk_(release_of(settings_.os).sdk),
      version_(release_of(settings_.os).version),
      start_(settings_.clock()),
      unix_time_at_start_(unix_now()),
      app_(settings_.scenario),
      properties_(first_properties(release_of(settings_.os))) {
  for (const char* folder : {"/data/local/tmp", "/sdcard"}) files_.allow_writing(folder);
  add_program("sh", run_shell);
  install_parts(*this);
}

Phone::~Phone() {
  {
    const std::scoped_lock lock(mutex_);
    off_ = true;
    for (const auto& [pid, job] : jobs_) job->signal = kSigKill;
  }
  workers_.join();
}

std::map<std::string, std::string> Phone::properties() const {
  const bool booted = !is("booting");
  const std::scoped_lock lock(mutex_);
  std::map<std::string, std::string> all = properties_;
  if (booted) all.emplace("sys.boot_completed", "1");
  return all;
}

void Phone::set_property(const std::string& name, const std::string& value) {
  const std::scoped_lock lock(mutex_);
  properties_[name] = value;
}

void Phone::add_program(const std::string& name, Program program) { programs_[name] = std::move(program); }

const Program* Phone::find_program(const std::string& name) const {
  constexpr std::string_view kFolder = "/system/bin/";
  const auto found = programs_.find(name.starts_with(kFolder) ? name.substr(kFolder.size()) : name);
  return found != programs_.end() ? &found->second : nullptr;
}

std::vector<std::vector<std::string>> Phone::history() const {
  const std::scoped_lock lock(mutex_);
  return {history_.begin(), history_.end()};
}

void Phone::note_run(const std::vector<std::string>& words) {
  const std::scoped_lock lock(mutex_);
  history_.push_back(words);
  if (history_.size() > kHistory) history_.pop_front();
}

std::shared_ptr<Job> Phone::spawn(std::vector<std::string> words, std::function<void(Job&)> work) {
  auto job = std::make_shared<Job>();
  job->words = std::move(words);
  {
    const std::scoped_lock lock(mutex_);
    job->pid = ++last_pid_;
    if (off_) job->signal = kSigKill;
    jobs_[job->pid] = job;
  }
  workers_.start([this, job, work = std::move(work)] {
    const std::shared_ptr<void> on_exit(nullptr, [&](void*) {
      const std::scoped_lock lock(mutex_);
      jobs_.erase(job->pid);
    });
    work(*job);
  });
  return job;
}

std::vector<std::shared_ptr<Job>> Phone::jobs() const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::shared_ptr<Job>> alive;
  alive.reserve(jobs_.size());
  for (const auto& [pid, job] : jobs_) alive.push_back(job);
  return alive;
}

}  // namespace frameowl::sim::android
