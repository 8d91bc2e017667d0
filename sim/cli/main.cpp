#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <filesystem>
#include <functional>

#include "base/error.h"
#include "os/input_file.h"
#include "os/interruption.h"
#include "os/output_file.h"
#include "os/program.h"
#include "sim/android/simulator.h"
#include "sim/ios/exports.h"
#include "sim/ios/simulator.h"
#include "sim/lab/apple_tools.h"
#include "sim/lab/faults.h"
#include "sim/lab/simulated_lab.h"

namespace frameowl::sim {
namespace {

constexpr std::size_t kMaxScript = 64 << 20;
constexpr int kMaxPhones = 32;

struct Arguments {
  std::vector<std::string> versions{"26.0"};
  std::uint16_t port = 0;
  std::string scenario = "default";
  std::string fault;
  std::string graphics;
  std::string output;
  int seconds = 10;
  std::string android_version = android::Settings().os;
};

void follow_cable(const SignalWatch& signals, const std::function<void(bool)>& set_unplugged) {
  using enum SignalWatch::Signal;
  for (auto signal = signals.next(); signal != kStop; signal = signals.next())
    set_unplugged(signal == kUser1);
}

void run_lab(const Arguments& arguments) {
  const SignalWatch signals;
  SimulatedLab lab(arguments.versions.front(), arguments.fault, arguments.port);
  std::printf("%s\ntunnel-daemon %s\n", lab.simulator().address().c_str(),
              lab.simulator().tunnel_daemon_address().c_str());
  std::fflush(stdout);
  signals.next();
}

void add_lab(CLI::App& parser, Arguments& arguments) {
  CLI::App* lab =
      parser.add_subcommand("lab", "An iPhone with Fixture Lab on a virtual clock, for `frameowl qualify`");
  lab->add_option("--os", arguments.versions, "The iOS version, 26 by default")
      ->type_name("VERSION")
      ->expected(1);
  lab->add_option("--port", arguments.port, "Where to listen; any free port by default")->type_name("N");
  lab->add_option("--fault", arguments.fault, fmt::format("One of: {}", fmt::join(lab_fault::kAll, ", ")))
      ->type_name("NAME");
  lab->callback([&arguments] { run_lab(arguments); });
  for (const auto& [name, tool] :
       {std::pair("xctrace", &run_xctrace), std::pair("notifyutil", &run_notifyutil)}) {
    CLI::App* command =
        parser.add_subcommand(name, "Stands in for the Mac's tool; `frameowl qualify` runs it");
    command->prefix_command()->callback([command, run_tool = tool] { run_tool(command->remaining()); });
  }
}

void run_iphones(const Arguments& arguments) {
  IphoneSettings settings{arguments.versions, load_scenario(arguments.scenario, iphone_states()),
                          arguments.port};
  if (!arguments.graphics.empty()) {
    settings.graphics = parse_graphics_script(
        read_whole_file(arguments.graphics, kMaxScript, FileContent::kText), arguments.graphics);
  }
  const SignalWatch signals;
  IphoneSimulator simulator(settings);
  std::string ready =
      fmt::format("{}\ntunnel-daemon {}\n", simulator.address(), simulator.tunnel_daemon_address());
  for (std::size_t i = 0; i < settings.versions.size(); ++i) {
    ready += fmt::format("phone {} iOS {} wifi {}\n", simulator.phone(i).udid(), simulator.phone(i).os(),
                         simulator.wifi_address(i));
  }
  std::fputs(ready.c_str(), stdout);
  std::fflush(stdout);
  follow_cable(signals, [&](bool unplugged) {
    for (std::size_t i = 0; i < settings.versions.size(); ++i) {
      simulator.phone(i).memory()->pulled_for_good = unplugged;
      simulator.phone(i).plug();
    }
  });
}

void run_android(const Arguments& arguments) {
  const android::Settings settings{arguments.android_version,
                                   load_scenario(arguments.scenario, android::android_states()),
                                   arguments.port};
  const SignalWatch signals;
  android::Simulator simulator(settings);
  std::puts(simulator.address().c_str());
  std::fflush(stdout);
  follow_cable(signals, [&](bool unplugged) { simulator.phone().set_unplugged(unplugged); });
}

void add_android(CLI::App& parser, Arguments& arguments) {
  CLI::App* phone = parser.add_subcommand(
      "android", "An Android phone's adbd, for `adb connect`. SIGUSR1 unplugs it and SIGUSR2 plugs it in");
  phone->add_option("--os", arguments.android_version, "The Android version, from 8 to 16; 16 by default")
      ->type_name("VERSION");
  phone->add_option("--port", arguments.port, "Where to listen; any free port by default")->type_name("N");
  phone
      ->add_option("--scenario", arguments.scenario,
                   fmt::format("A TOML file, or: {}, {}", fmt::join(built_in_scenario_names(), ", "),
                               fmt::join(android::android_states(), ", ")))
      ->type_name("NAME|FILE");
  phone->callback([&arguments] { run_android(arguments); });
}

void write_exports(const Arguments& arguments) {
  const AppModel app(load_scenario(arguments.scenario, {}));
  const std::filesystem::path folder = arguments.output;
  std::filesystem::create_directories(folder);
  for (const auto& [name, text] : instruments_exports(app, arguments.seconds * kSecond))
    write_output((folder / (name + ".xml")).string(), text);
}

void add_instruments(CLI::App& parser, Arguments& arguments) {
  constexpr int kMaxSeconds = 3600;
  CLI::App* command =
      parser.add_subcommand("instruments", "Writes what Instruments would export of the simulated iPhone");
  command->add_option("--output", arguments.output, "The folder, which gets a file for each table")
      ->type_name("FOLDER")
      ->required();
  command->add_option("--seconds", arguments.seconds, "How long the run is; 10 by default")
      ->type_name("N")
      ->check(CLI::Range(1, kMaxSeconds));
  command
      ->add_option("--scenario", arguments.scenario,
                   fmt::format("A TOML file, or: {}", fmt::join(built_in_scenario_names(), ", ")))
      ->type_name("NAME|FILE");
  command->callback([&arguments] { write_exports(arguments); });
}

ExitCode run(std::vector<std::string> words) {
  CLI::App parser("Simulated phones for Frameowl. They listen on loopback until stopped.", "frameowl-sim");
  // Else a path that starts with a slash would be a flag on Windows.
  parser.allow_windows_style_options(false);
  parser.set_version_flag("--version", "frameowl-sim " FRAMEOWL_VERSION);
  parser.require_subcommand(1);
  Arguments arguments;
  add_lab(parser, arguments);
  CLI::App* iphones =
      parser.add_subcommand("ios",
                            "A usbmuxd with iPhones. Give its address as USBMUXD_SOCKET_ADDRESS. SIGUSR1 "
                            "unplugs them and SIGUSR2 plugs them in");
  iphones
      ->add_option("--os", arguments.versions, "The iOS version, 26 by default; several make several phones")
      ->type_name("VERSION")
      ->delimiter(',')
      ->expected(1, kMaxPhones);
  iphones->add_option("--port", arguments.port, "Where to listen; any free port by default")->type_name("N");
  iphones
      ->add_option("--scenario", arguments.scenario,
                   fmt::format("A TOML file, or: {}, {}", fmt::join(built_in_scenario_names(), ", "),
                               fmt::join(iphone_states(), ", ")))
      ->type_name("NAME|FILE");
  iphones
      ->add_option("--graphics", arguments.graphics, "JSON lines of {at, message} for the graphics channel")
      ->type_name("FILE");
  add_android(parser, arguments);
  add_instruments(parser, arguments);
  std::ranges::reverse(words);  // as the parser takes them
  try {
    parser.parse(words);
  } catch (const CLI::ParseError& error) {
    return parser.exit(error) == 0 ? ExitCode::kDone : ExitCode::kBadInput;
  }
  if (iphones->parsed()) run_iphones(arguments);
  return ExitCode::kDone;
}

}  // namespace
}  // namespace frameowl::sim

int main(int argc, char** argv) {
  try {
    return static_cast<int>(frameowl::sim::run(frameowl::begin_program(argc, argv)));
  } catch (const frameowl::Error& error) {
    std::fprintf(stderr, "frameowl-sim: %s\n%s\n", error.what(), error.next_step().english().c_str());
    return static_cast<int>(error.exit_code());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "frameowl-sim: could not finish: %s\n", error.what());
    return static_cast<int>(frameowl::ExitCode::kCannotConclude);
  }
}
