#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "base/error.h"
#include "os/input_file.h"
#include "sim/app/scenario.h"

namespace frameowl::sim {
namespace {

constexpr std::size_t kMaxFile = 1 << 20;

constexpr std::pair<std::string_view, std::string_view> kBuiltIn[] = {
    {"default", ""},
    {"smooth", "jank_every = 0"},
    {"janky", "jank_every = 1\njank_ms = 150"},
    {"binder-stall", "jank_ms = 250\njank_cause = 'binder'"},
    {"app-trigger", "jank_ms = 250\njank_cause = 'lock'\ntrigger_ms = 100"},
    {"120hz", "refresh_hz = 120"},
    {"game", "surface_view = 1\nrefresh_hz = 120"},
    {"capped-game", "surface_view = 1\njank_every = 0\nfps = 30\ngame_cpu = 35\ngpu_renderer = 25"},
    {"cpu-bound-game",
     "surface_view = 1\njank_every = 0\nfps = 30\ngame_cpu = 96\ncpu = 60\ngpu_renderer = 25"},
    {"gpu-bound-game", "surface_view = 1\njank_every = 0\nfps = 30\ngame_cpu = 25\ngpu_renderer = 97"},
    {"rate-switch", "step = [{at = 4, refresh_hz = 120}, {at = 8, refresh_hz = 60}]"},
    {"still", "fps = 0\ncpu = 2"},
    {"cpu-bound", "fps = 30\ncpu = 180\ngpu_renderer = 15\ngpu_tiler = 5"},
    {"gpu-bound", "fps = 30\ngpu_renderer = 97\ngpu_tiler = 10"},
    {"aging", "leak_mb_per_s = 0.5\nstep = [{at = 20, thermal = 1}, {at = 40, thermal = 2, fps = 30}]"},
    {"background", "step = [{at = 4, app = 'background'}, {at = 8, app = 'foreground'}]"},
    {"crash", "step = [{at = 4, app = 'crashed'}, {at = 6, app = 'foreground'}]"},
    {"out-of-memory", "leak_mb_per_s = 300\nstep = [{at = 6, app = 'out-of-memory'}]"},
    {"not-running", "app = 'stopped'"},
    {"unplug", "step = [{at = 4, link = 'unplugged'}, {at = 7, link = 'usb'}]"},
    {"cable-to-wifi", "step = [{at = 4, link = 'unplugged'}, {at = 6, link = 'wifi'}]"},
    {"wifi", "link = 'wifi'"},
    {"bad-wifi", "link = 'wifi'\nlatency_ms = 30\nloss = 0.05"},
    {"no-phone", "link = 'unplugged'"},
    {"hang", "fault = 'hang'"},
    {"garbage", "fault = 'garbage'"},
    {"absurd-length", "fault = 'absurd-length'"},
};

}  // namespace

std::vector<std::string> built_in_scenario_names() {
  std::vector<std::string> names;
  for (const auto& entry : kBuiltIn) names.emplace_back(entry.first);
  return names;
}

Scenario load_scenario(const std::string& name_or_path, const std::vector<std::string>& states) {
  for (const auto& [name, text] : kBuiltIn) {
    if (name == name_or_path) return parse_scenario(text, name_or_path, states);
  }
  if (std::find(states.begin(), states.end(), name_or_path) != states.end()) {
    return {Step{.conditions = {.state = name_or_path}}};
  }
  if (!std::filesystem::exists(name_or_path)) {
    throw Error(Error::Kind::kUsage, fmt::format("there is no scenario or file \"{}\"", name_or_path),
                fmt::format("Give a TOML file or one of: {}, {}.", fmt::join(built_in_scenario_names(), ", "),
                            fmt::join(states, ", ")));
  }
  return parse_scenario(read_whole_file(name_or_path, kMaxFile, FileContent::kText), name_or_path, states);
}

}  // namespace frameowl::sim
