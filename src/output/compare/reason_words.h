#pragma once

#include <string>
#include <string_view>

namespace frameowl::compare {

// Why a value is missing or cannot be judged, for people: "no start-up" of "no-start-up".
std::string reason_words(std::string_view reason);

}  // namespace frameowl::compare
