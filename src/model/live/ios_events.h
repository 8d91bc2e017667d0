#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

// What an iPhone's live source and its engine agree on. Recordings hold these names, so none may change.
namespace frameowl::ios_events {

// RawEvent::source, for each of the phone's services.
constexpr std::string_view kDeviceInfo = "ios.deviceinfo";
constexpr std::string_view kProcessControl = "ios.processcontrol";
constexpr std::string_view kSysmon = "ios.sysmon";
constexpr std::string_view kGraphics = "ios.graphics";
constexpr std::string_view kDisplay = "ios.display";
constexpr std::string_view kGpuCounters = "ios.gpu";
constexpr std::string_view kConnections = "ios.connections";
constexpr std::string_view kNetwork = "ios.network";
constexpr std::string_view kEnergy = "ios.energy";
constexpr std::string_view kAppState = "ios.appstate";
// An array of the continuous ticks at which frames ended, by Core Animation's signposts.
constexpr std::string_view kActivity = "ios.activity";
constexpr std::string_view kBattery = "ios.battery";

// The source of the host's own events, which have these selectors.
constexpr std::string_view kHost = "ios.host";
// {connection: "usb" or "wifi", reconnects, page_size, cores, reads_reports}. Without the last, no
// kKillReport will come.
constexpr std::string_view kConnected = "connected";
// {fault, cause}
constexpr std::string_view kDisconnected = "disconnected";
// {source}
constexpr std::string_view kStarted = "started";
// {source, fault, cause}
constexpr std::string_view kFailed = "failed";
// {pid, generation, epoch, state}. The generation counts the app's processes, and the epoch its moves to and
// from the front. When it happened is `ticks`, on the phone's clock, or else after `since`, on the host's.
constexpr std::string_view kTarget = "target";
// {pid}, with {reason, bytes} if the phone's JetsamEvent report says that it killed that process for memory.
constexpr std::string_view kKillReport = "kill-report";
// The recording ends now. The second follows if the phone has handed over all its swaps up to then.
constexpr std::string_view kEnding = "ending";
constexpr std::string_view kDrained = "drained";

// Kinds of marks. From the first to the second, the swaps and the FPS gauge disagree.
constexpr const char* kFramesDisputed = "frames-disputed";
constexpr const char* kFramesAgree = "frames-agree";
// The screen stood still from here on, and the app is no game.
constexpr const char* kOnDemand = "on-demand";
// For how long the two must have disagreed.
constexpr std::int64_t kDisputeSeconds = 5;

// A selector on the graphics channel: for whom the samples that follow are taken, and by which rules.
// {scope, pid, generation, epoch, reconnects}, with {formula, policy} if a gauge was asked for.
constexpr std::string_view kBinding = "binding";

// Apple's numbers.
enum class AppState { kNotRunning = 1, kSuspended = 2, kBackground = 4, kForeground = 8 };

// What a set of metrics needs of the phone.
struct Needs {
  std::vector<std::string_view> sources;
  std::vector<std::string> process_attributes;
  // Empty unless a GPU gauge is among them.
  std::string gauge_formula;
  std::string gauge_policy;
  bool power = false;
};

}  // namespace frameowl::ios_events
