#pragma once

#include "base/error.h"
#include "json/json.h"

namespace frameowl {

// The schema Failure, as the server, an agent's tool and each command's --json give it.
inline Json error_json(const Error& error) { return {{"error", error.cause()}, {"fix", error.next_step()}}; }

}  // namespace frameowl
