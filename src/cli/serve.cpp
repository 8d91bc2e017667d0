
#include <filesystem>
#include <limits>
#include <memory>

#include "app/demo/demo_phones.h"
#include "cli/commands.h"
#include "cli/tell.h"
#include "os/child_process.h"
#include "os/home.h"
#include "os/interruption.h"
#include "os/output_file.h"
#include "os/program.h"
#include "server/server.h"

namespace frameowl::cli {
namespace {

struct Arguments {
  std::vector<std::string> files;
  int port = 0;
  bool no_open = false;
};

server::Options options_of(const Arguments& arguments) {
  if (arguments.port < 0 || arguments.port > std::numeric_limits<std::uint16_t>::max()) {
    throw Error(Error::Kind::kUsage, say("--port is out of range"),
                say("Give 1 to 65535, or 0 for any free one."));
  }
  return {.home = home_folder(),
          .port = static_cast<std::uint16_t>(arguments.port),
          .files = arguments.files,
          .stop = cancelled_by_interruption()};
}

ExitCode run(const Arguments& arguments, server::Options options) {
  const std::vector<Message> notes = options.notes;
  server::serve(std::move(options), [&](const std::string& url) {
    write_output("-", url + "\n");
    for (const Message& note : notes) tell(note);
    tell(say("The workbench is at this address. Ctrl-C ends it, and finishes any recording."));
    if (!arguments.no_open) open_in_browser(url);
  });
  return ExitCode::kDone;
}

ExitCode run_serve(const Arguments& arguments) {
  server::Options options = options_of(arguments);
  options.platforms = phones::all_platforms({});
  return run(arguments, std::move(options));
}

ExitCode run_demo(const Arguments& arguments) {
  server::Options options = options_of(arguments);
  const demo::DemoPhones phones(program_folder() / "frameowl-sim");
  options.platforms = phones.platforms();
  options.notes = phones.notes();
  options.demo = true;
  return run(arguments, std::move(options));
}

Command command(const char* name, const Message& summary, ExitCode (*action)(const Arguments&)) {
  const auto arguments = std::make_shared<Arguments>();
  return {
      name,
      summary,
      {{"FILE", &arguments->files, "",
        say("Traces or recordings to add to the library; the first is opened")},
       {"--port", &arguments->port, "N", say("Listen on this port of 127.0.0.1; any free one by default")},
       {"--no-open", &arguments->no_open, "", say("Only print the address, and open no browser")}},
      [arguments, action] { return action(*arguments); }};
}

}  // namespace

Command serve_command() { return command("serve", say("Open the workbench in a browser"), run_serve); }
Command demo_command() {
  return command("demo", say("Open the workbench with simulated phones attached"), run_demo);
}

}  // namespace frameowl::cli
