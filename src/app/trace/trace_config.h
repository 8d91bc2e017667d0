#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/message.h"
#include "base/units.h"
#include "capture_config/lint.h"

// The config that a run sends to the phone. The user's file is never changed.
namespace frameowl::tracing {

struct ConfigChoice {
  // A preset's name. Empty takes `text`, or without that the usual preset.
  std::string preset;
  // A text config, and what to call it in messages.
  std::optional<std::string> text;
  Message origin = say("the config");
};

struct ReadyConfig {
  std::string text;
  config::Document document;
  // After which it ends by itself.
  std::optional<Nanos> duration;
  std::vector<Message> warnings;
};

// How long a trace lasts.
struct Length {
  // Without it, as the config says.
  std::optional<Nanos> duration;
  // Without a duration: until it is stopped.
  bool until_stopped = false;
};

// Each throws, with the errors and their lines, unless `phone` (or, with none, some phone) would take the
// config.
ReadyConfig config_for_trace(const ConfigChoice& choice, const std::string& app,
                             std::optional<config::AndroidVersion> phone, const Length& length);
// Without its triggers, and for that long.
ReadyConfig config_for_probe(const ConfigChoice& choice, const std::string& app,
                             std::optional<config::AndroidVersion> phone, Nanos duration);
// With `own_trigger` beside the config's own triggers. It has no daily limit, and no other recording knows
// it.
ReadyConfig config_for_flight(const ConfigChoice& choice, const std::string& app,
                              std::optional<config::AndroidVersion> phone, const std::string& own_trigger);
constexpr Nanos kOwnStopDelay = kSecond;

// Whether it keeps a ring until a trigger, which only a flight recorder can use.
bool is_flight_config(const ConfigChoice& choice, const std::string& app);

}  // namespace frameowl::tracing
