#include "sim/lab/fixture_phone.h"

#include <algorithm>
#include <cmath>

#include "devices/wire/sha256.h"
#include "sim/lab/faults.h"

namespace frameowl::sim {
namespace {

constexpr Nanos kLaunchTime = 300 * kMillisecond;
constexpr const char* kEarlier = "earlier";
// The app's first process, the baseline's, and two rounds come before it.
constexpr int kLaunchOfThirdRound = 5;

std::string on_phone(const std::string& path) { return fixture::kRoot + ('/' + path); }

void put(const Iphone::Memory& memory, const std::string& path, std::string_view bytes) {
  for (std::size_t end = 0; (end = path.find('/', end + 1)) != std::string::npos;)
    memory->files[path.substr(0, end)];
  memory->files[path] = bytes;
}

Conditions conditions_of(const fixture::Load& load) {
  return {.jank_every = 0,
          .cpu = 6.0 + load.cpu_percent,
          .gpu_renderer = 5 + load.fragment_loops * 0.75,
          .gpu_tiler = 2 + load.triangles / 7500.0,
          .memory_mb = 40.0 + load.memory_mib + load.texture_mib,
          .disk_kb_per_s = 2.0 * load.disk_kib_per_s,
          .network_kb_per_s = 2.0 * load.network_kib_per_s};
}

}  // namespace

FixturePhone::FixturePhone(Iphone& phone, std::string_view fault) : phone_(phone) {
  write(fixture::kPendingFile, fixture::encode({.nonce = kEarlier,
                                                .run = kEarlier,
                                                .recipe = fixture::kSteadyRecipe,
                                                .source_digest = fixture::source_digest(),
                                                .issued_unix_ms = unix_ms(),
                                                .steps = {{0, 1000}}}));
  run_until(2 * kSecond);
  fault_ = fault;
  if (fault_ != lab_fault::kLowSpace) phone_.memory()->disk_size = std::size_t{64} << 30;
}

Nanos FixturePhone::uptime_at_start() { return Iphone::ticks(0) * kTickNumerator / kTickDenominator; }

void FixturePhone::run_until(Nanos time) {
  follow_process();
  for (Nanos next = 0; (next = (refreshes_ + 1) * kSecond / fixture::kRefreshHz) <= time; ++refreshes_) {
    now_ = next;
    refresh();
  }
  now_ = time;
}

std::vector<Nanos> FixturePhone::display(Interval window) const {
  return {std::ranges::lower_bound(shown_, window.start), std::ranges::lower_bound(shown_, window.end)};
}

// Launches and signals come while time stands still.
void FixturePhone::follow_process() {
  if (fault_ == lab_fault::kRevivedProcess && !phone_.app().at(now_).app_alive())
    phone_.app().set_state(now_, AppState::kForeground);
  const Phase phase = phone_.app().at(now_);
  const int pid = phase.app_alive() ? phase.pid : 0;
  if (pid == std::exchange(pid_, pid)) return;
  runner_.reset();
  drawn_.reset();
  apply({});
  if (pid == 0) return;
  launched_ = now_;
  runner_.emplace(static_cast<fixture::Host&>(*this));
  if (++launches_ == kLaunchOfThirdRound && fault_ == lab_fault::kThirdRound) {
    // As when an alert of the system covers the app.
    phone_.app().set_state(now_ + 8 * kSecond, AppState::kBackground);
    phone_.app().set_state(now_ + 12 * kSecond, AppState::kForeground);
  }
}

void FixturePhone::refresh() {
  if (!runner_ || now_ < launched_ + kLaunchTime) return;
  // Some phones are said to report a swap at every refresh, through visible freezes.
  if (drawn_ || fault_ == lab_fault::kWrongMetric) phone_.app().show_frame(now_);
  if (drawn_) {
    shown_.push_back(now_);
    runner_->on_presented(*drawn_, uptime_ns());
  }
  drawn_ = runner_->on_refresh(/*in_front=*/true);
}

bool FixturePhone::exists(const std::string& path) { return phone_.memory()->files.contains(on_phone(path)); }

std::size_t FixturePhone::count_entries(const std::string& folder) {
  const std::string prefix = on_phone(folder) + '/';
  return std::ranges::count_if(phone_.memory()->files, [&](const auto& entry) {
    return entry.first.starts_with(prefix) && entry.first.find('/', prefix.size()) == std::string::npos;
  });
}

std::optional<std::string> FixturePhone::read(const std::string& path, std::size_t limit) {
  const Iphone::Memory memory = phone_.memory();
  const auto found = memory->files.find(on_phone(path));
  if (found == memory->files.end() || !found->second) return std::nullopt;
  return found->second->substr(0, limit);
}

bool FixturePhone::write(const std::string& path, std::string_view bytes) {
  const Iphone::Memory memory = phone_.memory();
  const bool cut = fault_ == lab_fault::kHalfWrittenRun && path.ends_with("/presented.json");
  put(memory, on_phone(path), cut ? bytes.substr(0, bytes.size() / 2) : bytes);
  if (fault_ == lab_fault::kChangedOldFile && path.ends_with(fixture::kManifest))
    put(memory, on_phone(fixture::run_path(kEarlier, "summary.json")), "{}");
  return !cut;
}

bool FixturePhone::rename(const std::string& from, const std::string& to) {
  const std::optional<std::string> bytes = read(from, std::string::npos);
  if (!bytes || exists(to)) return false;
  write(to, *bytes);
  // As if the computer had sent the request again.
  if (fault_ == lab_fault::kSecondClaim) {
    fault_.clear();
  } else {
    phone_.memory()->files.erase(on_phone(from));
  }
  return true;
}

std::string FixturePhone::sha256(std::string_view bytes) { return devices::sha256(bytes); }

std::int64_t FixturePhone::unix_ms() {
  const double leap = fault_ == lab_fault::kExpiredRequest ? 91 : 0;
  return std::llround((phone_.unix_seconds(now_) + leap) * 1000);
}

std::int64_t FixturePhone::cpu_ns() {
  return std::llround(phone_.app().usage({launched_, now_}).cpu_seconds * kSecond);
}

std::int64_t FixturePhone::footprint_bytes() { return std::llround(phone_.app().memory_bytes(now_)); }

void FixturePhone::apply(const fixture::Load& load) {
  load_ = load;
  Conditions conditions = conditions_of(fault_ == lab_fault::kWrongMetric ? fixture::Load() : load);
  if (fault_ == lab_fault::kHeavyProfiler && phone_.memory()->open_channels > 0) conditions.cpu += 5;
  phone_.app().set_conditions(now_, conditions);
}

}  // namespace frameowl::sim
