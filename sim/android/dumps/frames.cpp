#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "import/dumpsys/saved_dump.h"
#include "sim/android/dumps/window.h"

namespace frameowl::sim::android {
namespace {

constexpr std::size_t kLatencyRing = 127;
constexpr std::size_t kFramestatsRing = 120;
constexpr Nanos kShortHistory = 64;
constexpr int kOverlays = 12;

enum class Content { kNothing, kOneFrame, kAppFrames };

struct Layer {
  std::string name;
  Content content = Content::kNothing;
};

std::vector<Layer> surface_view_layers(int version, const std::string& title) {
  if (version < 12) {
    return {{"Background for -SurfaceView - " + title}, {"SurfaceView - " + title, Content::kAppFrames}};
  }
  const std::string name = fmt::format("{}SurfaceView[{}]", version >= 16 ? "ca6669f " : "", title);
  return {
      {"Background for " + name}, {name}, {name + "(BLAST)", Content::kAppFrames}, {"Bounds for - " + title}};
}

std::vector<Layer> app_layers(int version, const Window& window) {
  const std::string title = fmt::format("{}/{}", kAppId, kAppActivity);
  const std::string record = fmt::format("ActivityRecord{{cb81697 u0 {}/.MainActivity t62}}", kAppId);
  std::vector<Layer> layers;
  if (version >= 12)
    layers.push_back({fmt::format("2f42d16 ActivityRecordInputSink {}/.MainActivity", kAppId)});
  if (version >= 9) {
    layers.push_back(
        {version >= 11 ? record : "AppWindowToken{41dfe54 token=Token{77819a7 " + record + "}}"});
    layers.push_back({"cdb4d49 " + title});
  }
  if (window.has_surface_view()) {
    for (Layer& layer : surface_view_layers(version, title)) layers.push_back(std::move(layer));
  }
  layers.push_back({(version >= 16 ? "VRI-" : "") + title,
                    window.has_surface_view() ? Content::kOneFrame : Content::kAppFrames});
  return layers;
}

std::vector<Layer> all_layers(Phone& phone, const Window& window) {
  const int version = phone.version();
  std::vector<Layer> layers = {{"com.android.systemui.ImageWallpaper"}, {"StatusBar"}, {"NavigationBar0"}};
  if (window.exists()) {
    for (Layer& layer : app_layers(version, window)) layers.push_back(std::move(layer));
  }
  for (int i = 0; window.exists() && phone.is("many-layers") && i < kOverlays; ++i)
    layers.push_back({fmt::format("{}/{}.Overlay{}", kAppId, kAppId, i), Content::kOneFrame});
  for (int i = 0; Layer & layer : layers) {
    layer.name += fmt::format("#{}", version >= 13 ? window.first_layer_id + i++ : 0);
  }
  // From Android 15 the last layer takes the place of one that is removed, so the order tells nothing.
  if (version >= 15) std::swap(layers.front(), layers.back());
  return layers;
}

// An adaptive panel ticks twice as fast as it can show frames.
Nanos vsync_period(Phone& phone, const Window& window) {
  return window.refresh_period() / (phone.is("adaptive-refresh") ? 2 : 1);
}

std::string display_modes(Phone& phone, const Window& window) {
  const std::string adaptive =
      fmt::format("{{minFrameIntervalNs={}, frameIntervalPowerHints={{}}, notifyExpectedPresentConfig={{}}}}",
                  window.refresh_period());
  return fmt::format(
      "Display 4619827\n    renderRate={:.2f} Hz\n    activeMode={{id=0, hwcId=0, resolution=1080x2400, "
      "vsyncRate={:.2f} Hz, dpi=420.00x420.00, group=0, vrrConfig={}}}\n",
      window.phase.conditions.refresh_hz, 1 / to_seconds(vsync_period(phone, window)),
      phone.is("adaptive-refresh") ? adaptive : "N/A");
}

std::string latency_rows(Phone& phone, const Window& window, Content content) {
  const Nanos period = window.refresh_period();
  const bool short_history = phone.is("short-frame-history");
  std::vector<Nanos> frames;
  if (content == Content::kOneFrame) frames = {window.made};
  if (content == Content::kAppFrames) frames = last_frames(phone.app(), window, kLatencyRing);
  if (short_history) {
    std::erase_if(frames, [&](Nanos time) { return time <= window.now - kShortHistory * period; });
  } else if (content == Content::kAppFrames) {
    for (const Nanos pending : phone.app().frames({window.now + 1, window.now + period / 2}))
      frames.push_back(pending);
  }
  if (frames.size() > kLatencyRing) frames.erase(frames.begin(), frames.end() - kLatencyRing);
  std::string rows;
  for (std::size_t i = frames.size(); i < kLatencyRing && !short_history; ++i) rows += "0\t0\t0\n";
  for (const Nanos time : frames) {
    const Nanos present = kMonotonicAtStart + time;
    rows += fmt::format("{}\t{}\t{}\n", present - period * 3 / 2,
                        time > window.now ? std::numeric_limits<Nanos>::max() : present, present - period);
  }
  return rows + "\n";
}

// A column of framestats, and the versions that have it.
struct Column {
  std::string_view title;
  Nanos value = 0;
  int from = 8;
  int to = 99;
};

std::vector<Column> framestats_columns(int version, Nanos due, Nanos done, Nanos period) {
  const Nanos start = done - period * 3 / 4;
  const auto stage = [&](int number) { return start + (done - start) * number / 10; };
  std::vector<Column> columns = {{"Flags", 0},
                                 {"FrameTimelineVsyncId", due / period, 12},
                                 {"IntendedVsync", due},
                                 {"Vsync", start},
                                 {"OldestInputEvent", std::numeric_limits<Nanos>::max(), 8, 11},
                                 {"NewestInputEvent", 0, 8, 11},
                                 {"InputEventId", 0, 12},
                                 {"HandleInputStart", stage(1)},
                                 {"AnimationStart", stage(2)},
                                 {"PerformTraversalsStart", stage(3)},
                                 {"DrawStart", stage(4)},
                                 {"FrameDeadline", due + period, 12},
                                 // Before Android 16 these two titles stand over each other's values.
                                 {version >= 16 ? "FrameStartTime" : "FrameInterval", start, 12},
                                 {version >= 16 ? "FrameInterval" : "FrameStartTime", period, 12},
                                 {"WorkloadTarget", period, 16},
                                 {"SyncQueued", stage(5)},
                                 {"SyncStart", stage(6)},
                                 {"IssueDrawCommandsStart", stage(7)},
                                 {"SwapBuffers", stage(9)},
                                 {"FrameCompleted", done},
                                 {"DequeueBufferDuration", 40'000},
                                 {"QueueBufferDuration", 150'000},
                                 {"GpuCompleted", done, 11},
                                 {"SwapBuffersCompleted", done, 12},
                                 {"DisplayPresentTime", 0, 12},
                                 {"CommandSubmissionCompleted", stage(9), 13}};
  std::erase_if(columns, [&](const Column& column) { return version < column.from || version > column.to; });
  return columns;
}

std::string framestats_table(Phone& phone, const Window& window) {
  const std::vector<Nanos> frames = window.has_surface_view()
                                        ? std::vector{window.made}
                                        : last_frames(phone.app(), window, kFramestatsRing);
  const Nanos period = window.refresh_period();
  std::string table = "---PROFILEDATA---\n";
  for (const Column& column : framestats_columns(phone.version(), 0, 0, period))
    table.append(column.title).append(",");
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Interval drawing =
        drawing_of(phone.app(), i > 0 ? std::optional(frames[i - 1]) : std::nullopt, frames[i], period);
    table += "\n";
    for (const Column& column : framestats_columns(phone.version(), kMonotonicAtStart + drawing.start,
                                                   kMonotonicAtStart + drawing.end, period)) {
      table.append(std::to_string(column.value)).append(",");
    }
  }
  return table + "\n---PROFILEDATA---\n";
}

}  // namespace

std::vector<Nanos> last_frames(const AppModel& app, const Window& window, std::size_t count) {
  std::vector<Nanos> frames;
  for (Nanos reach = 3 * kSecond; frames.size() < count; reach *= 4) {
    frames = app.frames({std::max(window.made, window.now - reach), window.now + 1});
    if (window.now - reach <= window.made) break;
  }
  if (app.at(window.made).conditions.fps == 0) frames.insert(frames.begin(), window.made);
  if (frames.size() > count) frames.erase(frames.begin(), frames.end() - static_cast<std::ptrdiff_t>(count));
  return frames;
}

Interval drawing_of(const AppModel& app, std::optional<Nanos> shown_before, Nanos shown, Nanos period) {
  const bool follows = shown_before && app.at((*shown_before + shown) / 2).conditions.fps > 0;
  return {std::min(follows ? *shown_before - period : kMaxTime, shown - 2 * period), shown - period * 5 / 4};
}

std::string dump_surface_flinger(Phone& phone, const Arguments& arguments) {
  const Window window(phone);
  const std::string option = arguments.empty() ? "" : arguments[0];
  const std::vector<Layer> layers = all_layers(phone, window);
  if (option == "--displays") return display_modes(phone, window);
  if (option == "--frametimeline" && phone.version() >= 12 && !phone.is("no-frame-source")) {
    const auto drawn = std::ranges::find(layers, Content::kAppFrames, &Layer::content);
    return frame_timeline(phone, window, drawn == layers.end() ? "" : drawn->name);
  }
  std::string text = option == "--latency" ? fmt::format("{}\n", vsync_period(phone, window)) : "";
  // Android 14 QPR2 and QPR3 walk a list of layers that their new front end no longer fills.
  if (phone.is("no-layer-list") || phone.is("no-frame-source")) return text;
  for (const Layer& layer : layers) {
    if (option == "--list") {
      text += phone.version() >= 15 ? "RequestedLayerState{" + layer.name + " parentId=10 z=1}\n"
                                    : layer.name + "\n";
    } else if (option == "--latency" && arguments.size() > 1 && arguments[1] == layer.name) {
      text += latency_rows(phone, window, layer.content);
    }
  }
  return text;
}

std::string dump_gfxinfo(Phone& phone, const Arguments& arguments) {
  const Window window(phone);
  const std::string name = arguments.empty() ? std::string(kAppId) : arguments[0];
  if (!window.phase.app_alive() || name != kAppId) return fmt::format("No process found for: {}\n", name);
  std::string text = uptime_heading(phone, "Applications Graphics Acceleration Info:") +
                     fmt::format("{}\n** Graphics info for pid {} [{}] **\n\n{}\nProfile data in ms:\n\n",
                                 dumpsys::kSimulatedLine, window.phase.pid, kAppId,
                                 frame_totals(phone, window.phase.launched));
  if (!window.exists()) return text;
  text += fmt::format("\t{}/{}/android.view.ViewRootImpl@11a8704 (visibility=0)\n", kAppId, kAppActivity);
  return arguments.size() > 1 && arguments[1] == "framestats" ? text + framestats_table(phone, window) : text;
}

}  // namespace frameowl::sim::android
