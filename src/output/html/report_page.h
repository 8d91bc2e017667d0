#pragma once

#include <string_view>

namespace frameowl::html {

// The page on either side of its data. web/bundle.js writes the definitions.
extern const std::string_view kPageBeforeData;
extern const std::string_view kPageAfterData;
// The workbench, whole.
extern const std::string_view kWorkbenchPage;

}  // namespace frameowl::html
