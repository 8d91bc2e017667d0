#include "app/record/test_command.h"

#include <thread>

#include "base/clock.h"
#include "base/error.h"

namespace frameowl::recorder {
namespace {

constexpr Nanos kTimeToExit = 3 * kSecond;

}  // namespace

void TestCommand::start() {
  if (words_.empty() || process_ || not_started_) return;
  try {
    process_.emplace(words_, options_);
  } catch (const Error& error) {
    not_started_ = error.what();
  }
}

bool TestCommand::ended() { return not_started_ || (process_ && process_->poll()); }

std::optional<std::string> TestCommand::finish() {
  if (words_.empty() || not_started_) return not_started_;
  if (const std::optional<int> code = process_ ? process_->poll() : std::nullopt) {
    if (*code == 0) return std::nullopt;
    // Windows tells of a crash by a code that is far below 0.
    return (*code > 0 || *code < -128 ? say("the command {} exited with code {}", words_[0], *code)
                                      : say("the command {} was ended by signal {}", words_[0], -*code))
        .english();
  }
  if (process_) {
    process_->stop(Stop::kTerminate);
    for (const Nanos end = steady_now() + kTimeToExit; !process_->poll() && steady_now() < end;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    process_.reset();
  }
  return say("the capture ended before the command {} did", words_[0]).english();
}

}  // namespace frameowl::recorder
