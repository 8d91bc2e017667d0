#pragma once

#include <string_view>

#include "app/mcp/workspace.h"
#include "json/json.h"
#include "model/raw_value.h"

namespace frameowl::mcp {

// The result of "tools/list".
Json list_tools();
bool has_tool(std::string_view name);
// The result of "tools/call". A failure is such a result too, so that the agent can read it and try again.
Json call_tool(Workspace& workspace, std::string_view name, const RawValue& arguments);

}  // namespace frameowl::mcp
