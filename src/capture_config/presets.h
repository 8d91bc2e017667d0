#pragma once

#include <string>

#include "capture_config/android_version.h"
#include "capture_config/tokens.h"

namespace frameowl::config {

// The first with FrameTimeline. A preset for it runs on every later version too.
constexpr int kDefaultPresetAndroid = 12;

constexpr std::string_view kJankTrigger = "app_ui_jank";

// Whether only some kernels, drivers or file systems have it, so that a config asks for it on the off chance.
bool is_optional_event(std::string_view event);

Words preset_names();

// A text config that records `app`, with only what `phone` has. Throws for an unknown name, an app
// name that no config can hold, or a phone that cannot do what the preset is for.
std::string preset(std::string_view name, std::string_view app, AndroidVersion phone);

// The lean one that `record --causes` streams. It has no end.
std::string causes_config(std::string_view app, AndroidVersion phone);

}  // namespace frameowl::config
