#include "devices/android/adb/shell.h"

#include <fmt/core.h>

#include <random>

#include "base/text.h"
#include "devices/wire/fault.h"

namespace frameowl::devices::android {
namespace {

std::string random_marker() {
  std::random_device random;
  return fmt::format("frameowl-{:08x}{:08x}:", random(), random());
}

// Where a stream's marker line is, searching only what is new.
class MarkerSearch {
 public:
  MarkerSearch(std::string& text, const std::string& marker) : text_(text), marker_(marker) {}

  bool found() {
    const std::size_t at = text_.find(marker_, from_);
    from_ = at != std::string::npos ? at : text_.size() - std::min(text_.size(), marker_.size());
    return at != std::string::npos && text_.find('\n', at) != std::string::npos;
  }
  // Once found: the number after the marker.
  int number() const {
    return leading_number<int>(std::string_view(text_).substr(from_ + marker_.size())).value_or(-1);
  }
  // Once found: takes out the text before the marker, and drops the marker's line.
  std::string take() {
    std::string before = text_.substr(0, from_);
    text_.erase(0, text_.find('\n', from_) + 1);
    return before;
  }

 private:
  std::string& text_;
  const std::string& marker_;
  std::size_t from_ = 0;
};

}  // namespace

Shell::Shell(const Phone& phone)
    : wait_limit_(phone.options().wait_limit), process_(phone.start("sh")), marker_(random_marker()) {}

std::vector<Output> Shell::run_batch(const std::vector<std::string>& commands) {
  std::string script;
  // Braces and echo start no process. Without its own input, a command could eat those that follow it.
  for (const std::string& command : commands) {
    script += fmt::format("{{ {0}\n}} </dev/null; echo {1}$?; echo {1} >&2\n", command, marker_);
  }
  const Deadline deadline = wait_limit_.deadline();
  process_.write(script, deadline);
  std::vector<Output> outputs;
  outputs.reserve(commands.size());
  while (outputs.size() < commands.size()) outputs.push_back(read_until_marker(deadline));
  return outputs;
}

Output Shell::read_until_marker(const Deadline& deadline) {
  MarkerSearch out(process_.output().out, marker_);
  MarkerSearch err(process_.output().err, marker_);
  while (!out.found() || !err.found()) {
    if (process_.ended()) {
      throw LinkError(kDisconnected,
                      say("the phone's shell ended: {}", process_.output().err.substr(0, 200)));
    }
    deadline.check(say("the phone"));
    process_.read(deadline);
  }
  return {out.number(), out.take(), err.take()};
}

}  // namespace frameowl::devices::android
