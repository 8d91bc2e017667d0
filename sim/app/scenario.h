#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/cause.h"
#include "base/units.h"

namespace frameowl::sim {

enum class AppState { kForeground, kBackground, kSuspended, kStopped, kCrashed, kOutOfMemory };
enum class Link { kUsb, kWifi, kUnplugged };
// What happens to each message that the phone sends. Garbage keeps the message's header; noise does not.
enum class LinkFault { kNone, kHang, kUnplug, kGarbage, kNoise, kAbsurdLength };

// Everything that a scenario sets. The loads are those of the app in front.
struct Conditions {
  double refresh_hz = 60;
  // The app draws at most this often; 0 is a still screen.
  double fps = 1000;
  // Android: 1 draws into a SurfaceView, as a game does; 0 draws with Views.
  double surface_view = 0;
  // Seconds between janks, or 0 for none.
  double jank_every = 3;
  double jank_ms = 100;
  // Android: what a trace shows the janks to be, and from what length on the app fires its trigger (0:
  // never).
  Cause jank_cause = Cause::kUiWork;
  double trigger_ms = 0;
  // In percent, of one core and of the GPU's two halves.
  double cpu = 35;
  // A game's own thread uses this much more.
  double game_cpu = 0;
  double gpu_renderer = 40;
  double gpu_tiler = 15;
  double memory_mb = 180;
  double leak_mb_per_s = 0;
  double disk_kb_per_s = 64;
  double network_kb_per_s = 32;
  // From 0, nominal, to 3, critical.
  double thermal = 0;

  Link link = Link::kUsb;
  double latency_ms = 0;
  // The share of messages that wait for a retransmission.
  double loss = 0;
  LinkFault fault = LinkFault::kNone;
  // How many messages the phone sends unharmed first, counted from its start.
  double fault_after = 0;
  // "ready", or a broken state that the platform knows, such as "locked".
  std::string state = "ready";
};

struct Step {
  Nanos at = 0;
  Conditions conditions;
  // Empty leaves the app as it is.
  std::optional<AppState> app;
};

// Steps in order of time, the first at 0.
using Scenario = std::vector<Step>;

// Reads TOML. `origin` names it in errors; `states` are the platform's broken states.
Scenario parse_scenario(std::string_view text, const std::string& origin,
                        const std::vector<std::string>& states);

// By a built-in name, the name of a broken state, or a file's path.
Scenario load_scenario(const std::string& name_or_path, const std::vector<std::string>& states);

std::vector<std::string> built_in_scenario_names();

}  // namespace frameowl::sim
