#include "os/terminal.h"

#include <sys/select.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include <array>

#include "os/host_calls.h"
#include "os/key_watch.h"

namespace frameowl {

bool host::is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::optional<std::string> read_typed_line() {
  std::string line;
  for (int letter = std::getchar(); letter != '\n'; letter = std::getchar()) {
    if (letter == EOF) return line.empty() ? std::nullopt : std::optional(line);
    line += static_cast<char>(letter);
  }
  return line;
}

bool KeyWatch::possible() {
  if (isatty(STDIN_FILENO) != 0) return tcgetpgrp(STDIN_FILENO) == getpgrp();
  struct stat status{};
  return fstat(STDIN_FILENO, &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISSOCK(status.st_mode));
}

std::shared_ptr<void> host::take_single_keys() {
  termios terminal{};
  if (tcgetattr(STDIN_FILENO, &terminal) != 0) return nullptr;
  const termios before = terminal;
  terminal.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  terminal.c_cc[VMIN] = 1;
  terminal.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &terminal);
  return {nullptr, [before](void*) { tcsetattr(STDIN_FILENO, TCSANOW, &before); }};
}

// Not with Asio, which would leave the shell's input non-blocking, nor with poll, which takes no terminal on
// macOS.
host::Keys host::take_keys(int milliseconds) {
  fd_set input;
  FD_ZERO(&input);
  FD_SET(STDIN_FILENO, &input);
  timeval length{.tv_sec = milliseconds / 1000,
                 .tv_usec = static_cast<suseconds_t>(milliseconds % 1000) * 1000};
  if (select(STDIN_FILENO + 1, &input, nullptr, nullptr, &length) <= 0) return Keys::kNone;
  std::array<char, 256> keys{};
  return read(STDIN_FILENO, keys.data(), keys.size()) > 0 ? Keys::kPressed : Keys::kEnded;
}

}  // namespace frameowl
