#pragma once

#include <cerrno>
#include <system_error>

#include "base/message.h"

namespace frameowl {

// Why a call to the host failed, such as "Permission denied". A rare reason is in the host's own words.
Message system_reason(std::error_code failure);
inline Message system_reason(int number = errno) { return system_reason({number, std::generic_category()}); }

}  // namespace frameowl
