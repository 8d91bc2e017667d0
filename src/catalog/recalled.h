#pragma once

#include <string_view>

#include "base/message.h"

namespace frameowl::catalog {

// The message whose English a file has kept, such as a recording's warning, so that it can be read in either
// language. A text that no message of the catalog gives stays as it is.
Message recalled(std::string_view english);

}  // namespace frameowl::catalog
