#pragma once

#include <optional>
#include <string>
#include <vector>

#include "fixture/logic/runner.h"
#include "sim/ios/iphone.h"

namespace frameowl::sim {

// Runs Fixture Lab's logic as a simulated iPhone's app: it has the phone's files, each launch is a new
// process of it, and its frames and loads are what every service reports. For one thread.
class FixturePhone : private fixture::Host {
 public:
  // Leaves the app running, with one earlier run on the phone.
  FixturePhone(Iphone& phone, std::string_view fault);

  Nanos now() const { return now_; }
  void run_until(Nanos time);
  // When each frame was really shown, whatever the phone's services say.
  std::vector<Nanos> display(Interval window) const;
  static Nanos uptime_at_start();

 private:
  bool exists(const std::string& path) override;
  std::size_t count_entries(const std::string& folder) override;
  std::optional<std::string> read(const std::string& path, std::size_t limit) override;
  bool write(const std::string& path, std::string_view bytes) override;
  bool rename(const std::string& from, const std::string& to) override;
  std::string sha256(std::string_view bytes) override;
  std::int64_t uptime_ns() override { return uptime_at_start() + now_; }
  std::int64_t unix_ms() override;
  std::int64_t pid() override { return pid_; }
  std::int64_t cpu_ns() override;
  std::int64_t footprint_bytes() override;
  void apply(const fixture::Load& load) override;
  bool holds_load() override { return load_ != fixture::Load(); }

  void follow_process();
  void refresh();

  Iphone& phone_;
  std::string fault_;
  Nanos now_ = 0;
  std::int64_t refreshes_ = 0;
  int pid_ = 0;
  int launches_ = 0;
  Nanos launched_ = 0;
  std::optional<fixture::Runner> runner_;
  fixture::Load load_;
  // It is shown at the next refresh.
  std::optional<std::int64_t> drawn_;
  std::vector<Nanos> shown_;
};

}  // namespace frameowl::sim
