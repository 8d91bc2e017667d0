#include "devices/android/live/warnings.h"

#include <algorithm>
#include <span>

#include "devices/android/live/dump_poller.h"
#include "import/dumpsys/battery.h"
#include "import/dumpsys/kernel_files.h"
#include "import/dumpsys/layers.h"
#include "import/dumpsys/network.h"

namespace frameowl::devices::android {
namespace {

using Warnings = std::vector<Message>;

constexpr int kFirstSdkWithThermal = 29;
constexpr int kFirstSdkWithFreezer = 31;

bool has_any(const std::vector<std::string>& readable, std::span<const std::string_view> paths) {
  return std::find_first_of(readable.begin(), readable.end(), paths.begin(), paths.end()) != readable.end();
}

void check_app(const Target& target, Shell& shell, Warnings& warnings) {
  const std::string& name = target.package().name;
  if (target.package().debuggable) {
    warnings.push_back(say("{} is a debuggable build, which runs slower. Measure a release build.", name));
  }
  if (target.options().launch) return;
  if (target.processes().empty()) {
    warnings.push_back(say("{} is not running. Start it on the phone, or record with --launch.", name));
  } else if (!dumpsys::is_resumed(ask_activity(target, shell).output.out, name)) {
    warnings.push_back(say("{} is not in front. Wake the phone and open it.", name));
  }
}

void check_harm(const Target& target, int sdk, Warnings& warnings) {
  if (sdk < kFirstSdkWithFreezer) return;
  if (target.wants_meminfo()) {
    warnings.push_back(
        say("Reading PSS thaws all cached apps every 10 s, so the phone is busier than usual. "
            "To judge frames or power, record without it."));
  }
  if (target.wants_framestats()) {
    warnings.push_back(
        say("Reading overrun and the slow and frozen shares runs on the app's UI thread, and thaws "
            "all cached apps. `record --causes` judges each frame without that."));
  }
}

void check_layers(const Target& target, Shell& shell, FrameFeed feed, Warnings& warnings) {
  if (!target.wants({"frame."})) return;
  if (feed == FrameFeed::kNone) {
    warnings.push_back(
        say("Frames will be missing: this phone lists no layers and has no FrameTimeline. "
            "`frameowl trace` may still see them."));
  }
  if (feed != FrameFeed::kLatency) return;
  const std::vector<std::string> layers = candidate_layers(target, shell);
  if (layers.empty() && !target.options().layer.empty() && !target.options().launch) {
    warnings.push_back(
        say("No layer's name holds \"{}\", so frames will be missing until one does. "
            "`adb shell dumpsys SurfaceFlinger --list` names them.",
            target.options().layer));
  }
  if (target.wants_framestats() && std::any_of(layers.begin(), layers.end(), dumpsys::is_surface_view)) {
    warnings.push_back(
        say("Overrun and the slow and frozen shares will be missing while the app draws into a "
            "SurfaceView, which gfxinfo cannot see. Use the frame times and the slow 20 and 30 FPS shares."));
  }
}

void check_battery(const Target& target, const PhoneFacts& facts, Shell& shell,
                   const std::vector<std::string>& readable, Warnings& warnings) {
  if (!target.wants({"device.battery.", "frame.energy"})) return;
  const dumpsys::Battery battery = dumpsys::parse_battery(shell.run("dumpsys battery").out);
  if (battery.overridden) {
    warnings.push_back(
        say("Battery values will be missing: another tool has overridden them. "
            "`adb shell dumpsys battery reset` undoes that."));
  } else if (!target.wants({"device.battery.power", "frame.energy"})) {
    return;
  } else if (!battery.raw_current && !has_any(readable, {&dumpsys::kCurrentFile, 1})) {
    warnings.push_back(
        say("Current and power will be missing: this phone does not let adb read the battery's current."));
  } else if (battery.plugged == true) {
    warnings.push_back(
        facts.connection == "wifi"
            ? say("Power will be missing while the phone is plugged in. Unplug the charger to get it.")
            : say("Power will be missing while the phone is plugged in. To get it, unplug it and record over "
                  "Wi-Fi debugging."));
  }
}

}  // namespace

std::vector<std::string> find_warnings(const Target& target, const PhoneFacts& facts, Shell& shell,
                                       const std::vector<std::string>& readable, FrameFeed feed) {
  Warnings warnings;
  if (facts.emulator) warnings.push_back(say("This is an emulator: its speed says little about a phone's."));
  check_app(target, shell, warnings);
  check_layers(target, shell, feed, warnings);
  check_harm(target, facts.sdk, warnings);
  check_battery(target, facts, shell, readable, warnings);
  if (target.wants({"device.gpu.utilization"}) && !has_any(readable, dumpsys::kGpuLoadFiles)) {
    warnings.push_back(say("GPU load will be missing: this phone does not let adb read it."));
  }
  if (target.wants({"device.disk."}) && !has_any(readable, {&dumpsys::kDiskFile, 1})) {
    warnings.push_back(say("Disk traffic will be missing: this phone does not let adb read it."));
  }
  if (target.wants({"device.thermal."}) && facts.sdk < kFirstSdkWithThermal) {
    warnings.push_back(say("Thermal status and chip temperatures will be missing: they need Android 10."));
  }
  if (target.wants({"app.network."}) &&
      !dumpsys::parse_uid_traffic(ask_traffic(target, shell, facts.sdk).output.out, target.package().uid)) {
    warnings.push_back(
        say("The app's own traffic will be missing: this phone has no live count for each app. "
            "android.device.network.* is the whole phone's."));
  }
  return std::vector<std::string>(warnings.begin(), warnings.end());
}

}  // namespace frameowl::devices::android
