#pragma once

#include <string_view>

#include "analysis/frames/trace_view.h"
#include "analysis/result/app.h"

namespace frameowl {

// Sets the app's name and what kind of app it is. Its frames must be there already.
void identify_app(const TraceView& view, ProcessId process, App& app);

// Whether system_server or System UI draws it. Such layers are often named after the app that they are about.
bool is_system_layer(std::string_view layer);

// Whether a process of that name is part of Android itself.
bool is_system_name(std::string_view name);

// "com.example" for the process "com.example:remote".
std::string_view package_of(const App& app);

}  // namespace frameowl
