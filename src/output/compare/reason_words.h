#pragma once

#include <string_view>

#include "base/message.h"

namespace frameowl::compare {

// Why a value is missing or cannot be judged, for people: "no start-up" of "no-start-up".
Message reason_words(std::string_view reason);

}  // namespace frameowl::compare
