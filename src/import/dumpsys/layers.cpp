#include "import/dumpsys/layers.h"

#include <algorithm>
#include <cctype>

#include "import/dumpsys/text.h"

namespace frameowl::dumpsys {
namespace {

// Layers that bear an app's name, and into which the app never draws.
constexpr std::string_view kNotDrawnByApp[] = {
    "ActivityRecord",   "AppWindowToken", "Background for",
    "Bounds for",       "Splash Screen",  "SnapshotStartingWindow",
    "Surface(name=",    "Letterbox",      "Application Not Responding",
    "Application Error"};

// From Android 15: RequestedLayerState{NAME#ID parentId=N ...}. No field after the name holds a '#'.
std::string_view unwrap(std::string_view line) {
  if (!line.ends_with('}') || !take_prefix(line, "RequestedLayerState{")) return line;
  line.remove_suffix(1);
  const std::size_t id = line.rfind('#');
  return id == kNotFound ? line : line.substr(0, line.find(' ', id));
}

bool continues_a_package(char c) {
  return std::isalnum(static_cast<unsigned char>(c)) || c == '.' || c == '_';
}

// A window's title is PACKAGE/ACTIVITY, so a library's activity can begin with the name of another package.
bool names_package(std::string_view layer, std::string_view package) {
  const std::string_view owner = layer.substr(0, layer.find('/'));
  for (std::size_t at = owner.find(package); at != kNotFound; at = owner.find(package, at + 1)) {
    const std::size_t end = at + package.size();
    if ((at == 0 || !continues_a_package(owner[at - 1])) &&
        (end == owner.size() || !continues_a_package(owner[end]))) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::vector<std::string> parse_layer_list(std::string_view text) {
  std::vector<std::string> layers;
  for (const std::string_view line : trimmed_lines(text)) {
    if (!line.empty()) layers.emplace_back(unwrap(line));
  }
  return layers;
}

bool is_surface_view(std::string_view layer) {
  return contains(layer, "SurfaceView[") || contains(layer, "SurfaceView - ");
}

std::vector<std::string> layers_of_app(const std::vector<std::string>& layers, std::string_view package) {
  std::vector<std::string> found;
  for (const std::string& layer : layers) {
    const std::string_view head = std::string_view(layer).substr(0, layer.find(package));
    const bool decoy = std::any_of(std::begin(kNotDrawnByApp), std::end(kNotDrawnByApp),
                                   [&](std::string_view word) { return contains(head, word); });
    if (!decoy && names_package(layer, package)) found.push_back(layer);
  }
  return found;
}

}  // namespace frameowl::dumpsys
