#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/raw_event.h"

namespace frameowl::recording {

// Raw events as protobuf, with no bit of a value changed.
void append_event(const RawEvent& event, std::string& events);
// False if the bytes are damaged.
bool for_each_event(std::string_view events, const std::function<void(const RawEvent&)>& visit);

}  // namespace frameowl::recording
