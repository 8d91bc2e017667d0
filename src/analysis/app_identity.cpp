#include "analysis/app_identity.h"

#include <algorithm>
#include <array>

namespace frameowl {
namespace {

// The kernel keeps this many characters of a thread's name, and Android gives it the end of the package.
constexpr std::size_t kThreadNameSize = 15;
constexpr std::int64_t kUidsPerUser = 100'000;
constexpr std::int64_t kFirstAppUid = 10'000;

bool is_package_char(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '.' || c == '_';
}

bool looks_like_package(std::string_view name) {
  return name.find('.') != std::string_view::npos && std::ranges::all_of(name, is_package_char);
}

template <std::size_t Count>
bool contains_any(std::string_view text, const std::array<std::string_view, Count>& parts) {
  return std::ranges::any_of(
      parts, [&](std::string_view part) { return text.find(part) != std::string_view::npos; });
}

// "com.example" from "TX - SurfaceView[com.example/com.example.Main]#12", else the layer's plain name.
std::string_view name_from_layer(std::string_view layer) {
  if (layer.starts_with("TX - ")) layer.remove_prefix(5);
  const std::string_view before_slash = layer.substr(0, layer.find('/'));
  const std::string_view package(
      std::find_if_not(before_slash.rbegin(), before_slash.rend(), is_package_char).base(),
      before_slash.end());
  if (!is_system_layer(layer) && before_slash.size() < layer.size() && looks_like_package(package))
    return package;
  const std::string_view plain = layer.substr(0, layer.rfind('#'));
  return std::ranges::all_of(plain, is_package_char) ? plain : "";
}

std::string_view find_name(const TraceView& view, ProcessId process, const App& app) {
  const Run& run = view.trace;
  if (run.processes[process].name != 0) return run.process_name(process);
  // Flutter's timeline has the thread that builds frames as its main one, which is not named as the process.
  const ThreadId main = run.processes[process].main_thread;
  if (main != kNone && run.threads[main].tid != run.processes[process].pid &&
      !view.landmarks(main).builds.empty())
    return {};
  const std::string_view thread_name = run.process_name(process);
  std::string_view from_layer;
  for (const Frame& frame : app.frames) {
    const std::string_view name = name_from_layer(run.strings[frame.layer]);
    if (looks_like_package(name) && name.ends_with(thread_name)) return name;
    if (from_layer.empty()) from_layer = name;
  }
  if (thread_name.size() == kThreadNameSize) {
    const auto ends_alike = [&](const Package& package) { return package.name.ends_with(thread_name); };
    if (std::ranges::count_if(run.packages, ends_alike) == 1)
      return std::ranges::find_if(run.packages, ends_alike)->name;
  }
  return thread_name.empty() ? from_layer : thread_name;
}

bool is_system(const Run& run, ProcessId process, const App& app) {
  const std::optional<std::int64_t> uid = run.processes[process].uid;
  if ((uid && *uid % kUidsPerUser < kFirstAppUid) || is_system_name(app.name)) return true;
  return !app.frames.empty() && std::ranges::all_of(app.frames, [&](const Frame& frame) {
    return is_system_layer(run.strings[frame.layer]);
  });
}

bool has_ui_thread(const TraceView& view, ProcessId id, const App& app) {
  const Process& process = view.trace.processes[id];
  if (app.name == "system_server") return false;
  const Landmarks& marks = view.landmarks(process.main_thread);
  if (!marks.do_frames.empty() || !marks.builds.empty() || view.render_thread_of(id) != kNone) return true;
  return looks_like_package(package_of(app)) &&
         process.uid.value_or(kFirstAppUid) % kUidsPerUser >= kFirstAppUid;
}

}  // namespace

bool is_system_layer(std::string_view layer) {
  return contains_any<7>(layer, {"Surface(name=", "Task=", "Splash Screen", "StatusBar", "NavigationBar",
                                 "NotificationShade", "Taskbar"});
}

bool is_system_name(std::string_view name) {
  return name.starts_with('/') || name == "system" ||
         contains_any<9>(name, {"system_server", "systemui", "launcher", "inputmethod", "wallpaper",
                                "quicksearchbox", "mediaserver", "media.codec", "cameraserver"});
}

std::string_view package_of(const App& app) {
  return std::string_view(app.name).substr(0, app.name.find(':'));
}

void identify_app(const TraceView& view, ProcessId process, App& app) {
  const Run& run = view.trace;
  app.pid = run.processes[process].pid;
  app.processes = {process};
  app.name = find_name(view, process, app);
  app.system = is_system(run, process, app);
  app.has_ui_thread = has_ui_thread(view, process, app);
  if (!app.has_ui_thread && app.frames.empty()) return;
  const auto package = std::ranges::find(run.packages, package_of(app), &Package::name);
  if (package != run.packages.end()) app.debuggable = package->debuggable;
}

}  // namespace frameowl
