#pragma once

#include <span>

#include "base/embedded_file.h"

namespace frameowl::server {

// docs/openapi.yaml, and those of docs/schemas.
std::span<const EmbeddedFile> api_files();

}  // namespace frameowl::server
