#include "server/router.h"

#include <algorithm>

#include "base/text.h"

namespace frameowl::server {

Response dispatch(const Routes& routes, Request request) {
  const auto is_name = [](std::string_view part) { return part.starts_with('{'); };
  const auto fits = [&](std::string_view part, const std::string& given) {
    return is_name(part) || part == given;
  };
  Message other_methods;
  for (const Route& route : routes) {
    const std::vector<std::string_view> parts = split(route.pattern, "/");
    if (!std::ranges::equal(parts, request.path, fits)) continue;
    if (route.method != request.method) {
      other_methods = other_methods.empty() ? route.method : say("{} or {}", other_methods, route.method);
      continue;
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
      if (is_name(parts[i]))
        request.parameters[std::string(parts[i].substr(1, parts[i].size() - 2))] = request.path[i];
    }
    return route.handle(request);
  }
  if (other_methods.empty())
    throw Refusal(Status::kNotFound, say("there is no such route"), say("See /api/openapi.yaml."));
  throw Refusal(Status::kWrongMethod, say("this route takes another method"), say("Use {}.", other_methods));
}

}  // namespace frameowl::server
