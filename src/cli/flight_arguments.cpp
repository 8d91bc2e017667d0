#include "cli/flight_arguments.h"

#include "base/duration.h"
#include "os/input_file.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::cli {
namespace {

constexpr int kMostTraces = 1000;
constexpr double kMostMb = 1e6;
constexpr Nanos kShortestTrigger = 5 * kMillisecond;
constexpr Nanos kLongestTrigger = 10 * kSecond;

void tell_wrapped(const Message& lead, const Message& words) {
  TerminalText text(false);
  text.line(lead, words);
  std::fputs(text.take().c_str(), stderr);
}

}  // namespace

std::vector<Argument> FlightArguments::list() {
  return {
      {"--flight", &flight, "", say("Android: keep a Perfetto ring running, and save it at each trigger")},
      {"--trigger-on", &trigger_on, "TIME",
       say("A frame this long, such as 100ms, is a trigger; implies --flight")},
      {"--max-traces", &max_traces, "N",
       say("The flight recorder keeps this many traces, the worst; 10 by default")},
      {"--max-mb", &max_mb, "MIB", say("And no more than fit in this; 1024 by default")},
      {"--preset", &preset, "NAME", say("The Perfetto config, as `frameowl config preset` has it")},
      {"--config", &config, "FILE", say("Or a text config of your own; - for standard input")}};
}

tracing::FlightOptions FlightArguments::options() const {
  if (max_traces < 1 || max_traces > kMostTraces || !(max_mb > 0 && max_mb <= kMostMb)) {
    throw Error(Error::Kind::kUsage, say("--max-traces or --max-mb is out of range"),
                say("Give 1 to {} traces, and more than 0 and at most {:.0f} MiB.", kMostTraces, kMostMb));
  }
  tracing::FlightOptions result{.config = {.preset = preset, .origin = input_name(config)},
                                .max_traces = max_traces,
                                .max_bytes = static_cast<std::uint64_t>(max_mb * (1 << 20))};
  if (!config.empty())
    result.config.text = read_whole_file(config, config::kMaxConfigBytes, FileContent::kText);
  if (trigger_on.empty()) return result;
  result.trigger_on = parse_duration("--trigger-on", trigger_on);
  if (*result.trigger_on < kShortestTrigger || *result.trigger_on > kLongestTrigger) {
    throw Error(Error::Kind::kUsage, say("--trigger-on {} is out of range", trigger_on),
                say("Give from 5ms to 10s, with its unit: a bare number is seconds."));
  }
  return result;
}

void tell_warning(const Message& text) { tell_wrapped(say("Warning:") + " ", text); }

void announce_triggers(const tracing::FlightPlan& plan, bool with_keys) {
  std::vector<Message> triggers;
  if (plan.options.trigger_on) triggers.push_back(say("a frame of {:g} ms", to_ms(*plan.options.trigger_on)));
  if (with_keys) triggers.push_back(say("any key"));
  for (const config::Node* trigger : plan.config.document.root.block("trigger_config").all("triggers")) {
    if (trigger->text("name") != plan.own_trigger)
      triggers.push_back(say("{} from the app", trigger->text("name")));
  }
  const Message all = triggers.empty() ? say("nothing") : say_joined(triggers);
  tell_wrapped(
      {}, say_sentences(
              {say("The flight recorder saves a trace for: {}.", all),
               plan.options.trigger_on ? "" : say("With --trigger-on 100ms, it does so for long frames.")}));
}

}  // namespace frameowl::cli
