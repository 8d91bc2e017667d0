#include <fmt/chrono.h>
#include <fmt/format.h>

#include <array>
#include <cstdlib>
#include <ctime>

#include "base/wall_clock.h"
#include "sim/android/parts.h"
#include "sim/android/tools/options.h"

namespace frameowl::sim::android {
namespace {

int print(const Call& call, const std::string& line) {
  call.out(line + "\n");
  return 0;
}

int get_property(Call& call) {
  const std::map<std::string, std::string> properties = call.phone.properties();
  if (call.words.size() == 1) {
    for (const auto& [name, value] : properties) print(call, fmt::format("[{}]: [{}]", name, value));
    return 0;
  }
  const auto found = properties.find(call.words[1]);
  if (found != properties.end()) return print(call, found->second);
  return print(call, call.words.size() > 2 ? call.words[2] : "");
}

int set_property(Call& call) {
  if (call.words.size() != 3) return call.fail("usage: setprop NAME VALUE");
  const std::string& name = call.words[1];
  if (!name.starts_with("debug.") && !name.starts_with("log.") && name != "persist.traced.enable") {
    return call.fail(fmt::format("failed to set property '{}' to '{}'", name, call.words[2]));
  }
  call.phone.set_property(name, call.words[2]);
  // As init does: any other value leaves the daemons as they are.
  if (name == "persist.traced.enable" && (call.words[2] == "0" || call.words[2] == "1")) {
    for (const char* daemon : {"init.svc.traced", "init.svc.traced_probes"}) {
      call.phone.set_property(daemon, call.words[2] == "1" ? "running" : "stopped");
    }
  }
  return 0;
}

int sleep(Call& call) {
  constexpr double kLongest = 1e9;
  const double seconds = call.words.size() == 2 ? std::strtod(call.words[1].c_str(), nullptr) : -1;
  if (!(seconds >= 0 && seconds <= kLongest)) return call.fail("Needs a number of seconds");
  return call.sleep(static_cast<Nanos>(seconds * kSecond)) ? 0 : 128 + call.job.signal;
}

int date(Call& call) {
  const Nanos now = call.phone.unix_time_at_start() + call.phone.now();
  const bool given = call.words.back().starts_with('+');
  std::string format = given ? call.words.back().substr(1) : "%a %b %e %H:%M:%S UTC %Y";
  // fmt has neither of these, and its format must begin with a percent sign.
  const std::pair<const char*, std::string> own[] = {{"%N", fmt::format("{:09}", now % kSecond)},
                                                     {"%s", std::to_string(now / kSecond)}};
  for (const auto& [name, value] : own) {
    for (std::size_t at = 0; (at = format.find(name)) != std::string::npos;) format.replace(at, 2, value);
  }
  try {
    return print(
        call,
        fmt::format(fmt::runtime("{:%%" + format + "}"), fmt::gmtime(std::time_t{now / kSecond})).substr(1));
  } catch (const fmt::format_error&) {
    return call.fail("bad format '" + format + "'");
  }
}

int signal_number(const std::string& name) {
  constexpr std::pair<std::string_view, int> kSignals[] = {
      {"HUP", kSigHup}, {"INT", kSigInt}, {"KILL", kSigKill}, {"TERM", kSigTerm}};
  for (const auto& [known, number] : kSignals) {
    if (name.ends_with(known)) return number;
  }
  return static_cast<int>(to_number(name));
}

int send_signal(Call& call) {
  const bool named = call.words.size() > 1 && call.words[1].starts_with('-');
  const int signal = named ? signal_number(call.words[1].substr(1)) : kSigTerm;
  int status = 0;
  for (std::size_t i = named ? 2 : 1; i < call.words.size(); ++i) {
    const long long pid = to_number(call.words[i]);
    bool found = false;
    for (const auto& job : call.phone.jobs()) {
      found = found || job->pid == pid;
      if (job->pid == pid && signal != 0) job->signal = signal;
    }
    const bool is_app = pid == call.phone.app().at(call.phone.now()).pid;
    if (!found)
      status = call.fail(call.words[i] + (is_app ? ": Operation not permitted" : ": No such process"));
  }
  return status;
}

// Only with -f, and for a plain text in place of a pattern.
int kill_matching(Call& call, Options& options) {
  if (!options.has('f') || options.operands.size() != 1)
    return call.fail("the simulated phone takes -f TEXT");
  int status = 1;
  for (const auto& job : call.phone.jobs()) {
    if (fmt::format("{}", fmt::join(job->words, " ")).find(options.operands[0]) == std::string::npos)
      continue;
    job->signal = kSigTerm;
    status = 0;
  }
  return status;
}

int which(Call& call) {
  const std::string& name = call.words.back();
  return call.phone.find_program(name) != nullptr ? print(call, "/system/bin/" + name) : 1;
}

int get_configuration(Call& call) {
  const std::string& name = call.words.back();
  if (name == "PAGESIZE" || name == "PAGE_SIZE") return print(call, "4096");
  return name == "CLK_TCK" ? print(call, "100") : call.fail("bad '" + name + "'");
}

}  // namespace

void install_system_tools(Phone& phone) {
  phone.add_program("date", date);
  phone.add_program("getprop", get_property);
  phone.add_program("setprop", set_property);
  phone.add_program("getconf", get_configuration);
  phone.add_program("sleep", sleep);
  phone.add_program("kill", send_signal);
  add_tool(phone, "pkill", "f", kill_matching);
  phone.add_program("which", which);
  phone.add_program("true", [](Call&) { return 0; });
  phone.add_program("false", [](Call&) { return 1; });
  phone.add_program("whoami", [](Call& call) { return print(call, "shell"); });
  add_tool(phone, "id", "u", [](Call& call, Options& options) {
    return print(call, options.has('u') ? "2000" : "uid=2000(shell) gid=2000(shell) context=u:r:shell:s0");
  });
  add_tool(phone, "uname", "amrs", [](Call& call, Options& options) {
    if (options.has('a')) return print(call, "Linux localhost 5.10.0-frameowl-sim #1 SMP PREEMPT aarch64");
    return print(call, options.has('r') ? "5.10.0-frameowl-sim" : (options.has('m') ? "aarch64" : "Linux"));
  });
}

}  // namespace frameowl::sim::android
