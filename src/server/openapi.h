#pragma once

namespace frameowl::server {

// The text of docs/openapi.yaml.
extern const char kOpenApi[];

}  // namespace frameowl::server
