#include <fmt/format.h>

#include "app/config/config_views.h"
#include "app/trace/trace_views.h"
#include "output/terminal/terminal_text.h"

namespace frameowl::tracing {
namespace {

Message cpu_text(const Probe& probe) {
  if (!probe.cpu) return say("not measured: the phone does not show its tracing daemons");
  std::vector<Message> parts;
  parts.reserve(probe.daemons.size());
  for (const Probe::Daemon& daemon : probe.daemons)
    parts.emplace_back(fmt::format("{} {:.1f}%", daemon.name, *daemon.cpu));
  return say("{:.1f}% of one core ({}). What the kernel and the apps spend on writing events is not in it.",
             *probe.cpu, say_joined(parts));
}

}  // namespace

std::string to_text(const Probe& probe) {
  TerminalText text(false);
  const double seconds = to_seconds(probe.duration);
  text.line("", probe.simulated ? say("Probed for {:g} s on a simulated phone.", seconds)
                                : say("Probed for {:g} s.", seconds));
  text.blank_line();
  const auto row = [&](const Message& label, const Message& words) {
    text.line(left_aligned(label, 12), words);
  };
  if (probe.setup_errors.empty()) row(say("Setup"), say("no errors"));
  for (const Message& error : probe.setup_errors) row(say("Setup"), error);
  if (const auto& absent = probe.absent_events; !absent.empty())
    row(say("Optional"),
        say("not on this kernel, and not needed: {}", say_joined({absent.begin(), absent.end()})));
  for (const Problem& loss : probe.losses) row(say("Lost"), loss.message);
  row("CPU", cpu_text(probe));
  row(say("Write rate"), probe.mib_per_s ? fmt::format("{:.2f} MiB/s", *probe.mib_per_s)
                                         : say("not measured ({})", probe.mib_per_s.reason()));
  return text.take() + (probe.estimate ? "\n" + config::estimate_text(*probe.estimate) : "");
}

Json to_json(const Probe& probe) {
  const auto loss = [](const Problem& problem) {
    return Json{{"kind", problem.kind}, {"message", problem.message}};
  };
  const auto daemon = [](const Probe::Daemon& each) {
    return Json{{"name", each.name}, {"cpu_percent", *each.cpu}};
  };
  Json json{{"simulated", probe.simulated},
            {"duration_s", to_seconds(probe.duration)},
            {"setup_errors", Json::array_of(probe.setup_errors)},
            {"absent_events", Json::array_of(probe.absent_events)},
            {"losses", Json::array_of(probe.losses, loss)},
            {"daemons", Json::array_of(probe.daemons, daemon)}};
  json.set("cpu_percent", probe.cpu);
  json.set("mib_per_s", probe.mib_per_s);
  return json.set("estimate", probe.estimate ? Json::raw(config::estimate_json(*probe.estimate)) : Json());
}

}  // namespace frameowl::tracing
