#pragma once

#include <map>
#include <optional>
#include <string>

#include "app/lab/station.h"
#include "devices/ios/services/app_files.h"
#include "devices/ios/services/apps.h"

namespace frameowl::lab {

// The phone and the fixture at one moment.
struct Survey {
  // {udid, simulated, host_ns, unix_ms, pid, build, state, free_bytes, runs, archived, sha256 {PATH: HASH}}
  RawValue facts;
  // The runs, requests and gates, by path.
  std::map<std::string, std::string> files;
};

// The services that reach Fixture Lab. All are closed when it is destroyed. Paths count from its folder.
class FixtureLink {
 public:
  FixtureLink(Station& station, const std::string& app);
  ~FixtureLink();

  // These only read.
  Survey survey();
  // 0 if it is not running.
  std::int64_t pid();
  std::int64_t unix_ms();
  ios::ClockReading clock();
  bool has(const std::string& path);
  std::string read(const std::string& path);
  // Null unless it is there, and is JSON.
  RawValue json(const std::string& path);
  // Adds the file at `path`, or every file below it.
  void read_all(const std::string& path, std::map<std::string, std::string>& files);

  void write(const std::string& path, std::string_view bytes);
  // Refuses to replace anything.
  void rename(const std::string& from, const std::string& to);
  void terminate(std::int64_t process);
  std::int64_t launch();

 private:
  ios::Instruments& instruments();
  std::vector<std::string> names_in(const std::string& folder);
  void make_folder_for(const std::string& path);

  Station& station_;
  std::string app_id_;
  ios::Phone phone_;
  ios::AppFiles files_;
  std::optional<ios::Instruments> instruments_;
  std::optional<ios::App> app_;
};

// {PATH: HASH}
RawValue hashes_of(const std::map<std::string, std::string>& files);

}  // namespace frameowl::lab
