#include "os/key_watch.h"

#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <array>

#include "os/link_error.h"

namespace frameowl {

bool KeyWatch::possible() {
  if (isatty(STDIN_FILENO) != 0) return tcgetpgrp(STDIN_FILENO) == getpgrp();
  struct stat status{};
  return fstat(STDIN_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

KeyWatch::KeyWatch(std::function<void()> pressed) {
  if (termios terminal{}; tcgetattr(STDIN_FILENO, &terminal) == 0) {
    restore_ = [before = terminal] { tcsetattr(STDIN_FILENO, TCSANOW, &before); };
    terminal.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
    terminal.c_cc[VMIN] = 1;
    terminal.c_cc[VTIME] = 0;
    tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
  }
  thread_ = std::thread([this, pressed = std::move(pressed)] { listen(pressed); });
}

KeyWatch::~KeyWatch() {
  stop_->cancel();
  thread_.join();
  restore_();
}

void KeyWatch::listen(const std::function<void()>& pressed) const {
  try {
    std::array<char, 256> keys{};
    while (Deadline(kMaxTime, stop_).wait({STDIN_FILENO}) &&
           read(STDIN_FILENO, keys.data(), keys.size()) > 0) {
      pressed();
      // A key that is held down is not many presses.
      Deadline(100 * kMillisecond, stop_).sleep();
    }
  } catch (const LinkError&) {  // NOLINT(bugprone-empty-catch): that is how it is stopped.
  }
}

}  // namespace frameowl
