#include <cstdio>
#include <memory>

#include "app/mcp/session.h"
#include "cli/commands.h"
#include "cli/values.h"
#include "os/output_file.h"

namespace frameowl::cli {
namespace {

// Of a line that is too long, only enough to tell that. False at the end of the input.
bool read_line(std::string& line) {
  line.clear();
  for (int byte = std::getchar(); byte != '\n'; byte = std::getchar()) {
    if (byte == EOF) return !line.empty();
    if (line.size() <= mcp::kLongestMessage) line += static_cast<char>(byte);
  }
  return true;
}

ExitCode serve_agent(const std::vector<std::string>& folders) {
  mcp::Workspace workspace(folders.empty() ? std::vector<std::string>{"."} : folders, default_threads());
  for (std::string line; read_line(line);) {
    if (const std::optional<Json> reply = mcp::reply_to(workspace, line))
      write_output("-", reply->text() + '\n');
  }
  return ExitCode::kDone;
}

}  // namespace

Command mcp_command() {
  const auto folders = std::make_shared<std::vector<std::string>>();
  return {"mcp",
          say("Answer a coding agent, as a Model Context Protocol server on standard input and output"),
          {{"FOLDER", folders.get(), "", say("The folders whose files it may read; this folder by default")}},
          [folders] { return serve_agent(*folders); }};
}

}  // namespace frameowl::cli
