#include "app/config/config_views.h"
#include "base/naming_errors.h"
#include "capture_config/lint.h"
#include "capture_config/presets.h"
#include "server/body.h"
#include "server/routes/groups.h"

namespace frameowl::server {
namespace {

using namespace config;

constexpr int kHighestAndroid = 1000;

struct Given {
  std::string text;
  std::optional<AndroidVersion> phone;
  bool fix = false;
};

Given config_of(const Request& request) {
  const Body body(request, {"text", "android", "fix"});
  const std::optional<double> android = body.number("android", 0, kHighestAndroid);
  return {body.text("text", kMaxConfigBytes).value_or(""),
          android ? std::optional(android_version(static_cast<int>(*android))) : std::nullopt,
          body.flag("fix")};
}

Response presets(const Request& /*request*/) { return Json{{"presets", Json::array_of(preset_names())}}; }

Response one_preset(const Request& request) {
  const auto android = request.integer("android", 0, kHighestAndroid).value_or(kDefaultPresetAndroid);
  return Json{{"text", preset(request.text("name"), request.required("app"),
                              android_version(static_cast<int>(android)))}};
}

Response check(const Request& request) {
  const Given given = config_of(request);
  const Fixed result = naming_errors(say("the config"), [&] {
    return given.fix ? fix(given.text, given.phone)
                     : Fixed{.text = given.text, .remaining = lint(given.text, given.phone).problems};
  });
  return Json::raw(lint_json(result.remaining, result.repaired)).set("text", result.text);
}

Response retention(const Request& request) {
  const Given given = config_of(request);
  const Linted linted = naming_errors(say("the config"), [&] { return lint(given.text, given.phone); });
  for (const config::Problem& problem : linted.problems) {
    if (problem.severity != Severity::kError) continue;
    throw Error(Error::Kind::kUsage, say("line {}: {}", problem.line, problem.message),
                say("Correct the config's errors first."));
  }
  return Json::raw(estimate_json(estimate(linted.document.root, {})));
}

}  // namespace

Routes config_routes(Services& /*services*/) {
  return {{"GET", "/api/configs/presets", presets},
          {"GET", "/api/configs/presets/{name}", one_preset},
          {"POST", "/api/configs/lint", check},
          {"POST", "/api/configs/estimate", retention}};
}

}  // namespace frameowl::server
