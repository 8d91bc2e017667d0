#include "sim/android/shell.h"

#include <fmt/core.h>

#include "sim/android/phone.h"
#include "sim/android/sh/interpreter.h"

namespace frameowl::sim::android {
namespace {

constexpr int kNotFound = 127;
// A script can run itself.
constexpr int kMaxNestedPrograms = 16;

int run_whole(const Call& call, std::size_t first_argument, std::string_view script) {
  sh::Interpreter shell(call, first_argument);
  shell.run_text(script, false, call);
  return shell.status();
}

}  // namespace

int run_script(Phone& phone, Job& job, std::string_view script, const Streams& streams) {
  return run_whole({streams, phone, job}, 0, script);
}

int run_input(Call& call, std::string_view prompt) {
  sh::Interpreter shell(call, call.words.size());
  std::string pending;
  for (bool more = true; more && !shell.ended();) {
    if (pending.empty()) call.err(prompt);
    const std::string input = call.in();
    more = !input.empty();
    pending += input;
    const std::size_t whole_lines = more ? pending.rfind('\n') + 1 : pending.size();
    std::string_view text = std::string_view(pending).substr(0, whole_lines);
    shell.run_text(text, more, call);
    pending.erase(0, whole_lines - text.size());
  }
  return shell.status();
}

int run_shell(Call& call) {
  if (call.words.size() == 1) return run_input(call, "");
  if (call.words[1] == "-c" && call.words.size() > 2) return run_whole(call, 3, call.words[2]);
  try {
    return run_whole(call, 1, call.phone.files().read(call.path(call.words[1])));
  } catch (const FileError& error) {
    return call.fail(fmt::format("{}: {}", call.words[1], error.what()), kNotFound);
  }
}

int run_program(Call& call) {
  thread_local int nested = 0;
  call.phone.note_run(call.words);
  const Program* program = call.phone.find_program(call.words[0]);
  if (program == nullptr) {
    call.err(fmt::format("/system/bin/sh: {}: {}not found\n", call.words[0],
                         call.phone.version() >= 10 ? "inaccessible or " : ""));
    return kNotFound;
  }
  if (nested == kMaxNestedPrograms) return call.fail("can't fork - try again");
  ++nested;
  const std::shared_ptr<void> on_return(nullptr, [](void*) { --nested; });
  return (*program)(call);
}

}  // namespace frameowl::sim::android
