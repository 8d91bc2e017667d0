#pragma once

#include <string>
#include <string_view>
#include <vector>

// `dumpsys SurfaceFlinger --list`.
namespace frameowl::dumpsys {

// Each layer's name as --latency wants it.
std::vector<std::string> parse_layer_list(std::string_view text);

// Games, Flutter and video draw into a SurfaceView; Views and Compose draw into the window's own layer.
bool is_surface_view(std::string_view layer);

// Those that belong to the package and could hold its frames.
std::vector<std::string> layers_of_app(const std::vector<std::string>& layers, std::string_view package);

}  // namespace frameowl::dumpsys
