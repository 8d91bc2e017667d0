#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// What the phone says of one app: whether it is installed, running and in front, and how it ended.
namespace frameowl::dumpsys {

// A uid is its user times this, plus the number that `dumpsys package` gives.
constexpr std::int64_t kUidsPerUser = 100'000;

struct Package {
  std::string name;
  std::int64_t uid = 0;
  std::string version;
  bool debuggable = false;
  // How far its code is compiled ahead of time, such as "verify" or "speed-profile". Empty if not told.
  std::string compile_state;
};

// `dumpsys package NAME`. Missing if it is not installed.
std::optional<Package> parse_package(std::string_view text, std::string_view name);

struct AppProcess {
  std::int64_t pid = 0;
  std::string name;

  bool operator==(const AppProcess&) const = default;
};

// The app's rows of `ps -A -o PID,UID,NAME`: those that run as its uid, or bear its name within its user.
std::vector<AppProcess> parse_app_processes(std::string_view text, const Package& package);

// From `dumpsys activity activities`. With the screen off, no app is.
bool is_resumed(std::string_view text, std::string_view package);

struct AppEvent {
  enum class Kind : std::uint8_t { kCrash, kNotResponding, kMemoryKill };

  Kind kind = Kind::kCrash;
  // Of a memory kill, which names no process.
  std::int64_t pid = 0;
  std::string process;
  // The exception and its message, or why the app is not responding.
  std::string detail;
};

// One line of `logcat -b events`. Missing if it tells nothing of the app.
std::optional<AppEvent> parse_app_event(std::string_view line, const Package& package);

}  // namespace frameowl::dumpsys
