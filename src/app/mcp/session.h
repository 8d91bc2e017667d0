#pragma once

#include <optional>
#include <string_view>

#include "app/mcp/workspace.h"
#include "json/json.h"

// The Model Context Protocol over lines of JSON-RPC 2.0.
namespace frameowl::mcp {

constexpr std::size_t kLongestMessage = 2 << 20;

// Empty for a line that asks for no reply.
std::optional<Json> reply_to(Workspace& workspace, std::string_view line);

}  // namespace frameowl::mcp
