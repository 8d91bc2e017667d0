#include "os/terminal.h"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <cstdlib>

#include "os/host_calls.h"
#include "os/key_watch.h"
#include "os/windows/win32.h"

namespace frameowl {
namespace {

// Missing for anything but a console. _isatty would also take NUL for one.
std::optional<DWORD> console_mode(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0 ? std::optional(mode) : std::nullopt;
}

UINT code_page_before = 0;

void restore_code_page() {
  std::fflush(stdout);
  SetConsoleOutputCP(code_page_before);
}

host::Keys take_console_keys(HANDLE input, int milliseconds) {
  if (WaitForSingleObject(input, milliseconds) != WAIT_OBJECT_0) return host::Keys::kNone;
  std::array<INPUT_RECORD, 64> events{};
  DWORD count = 0;
  if (ReadConsoleInputW(input, events.data(), events.size(), &count) == 0) return host::Keys::kEnded;
  for (DWORD i = 0; i < count; ++i) {
    // Not the mouse, nor Ctrl or Alt alone.
    const KEY_EVENT_RECORD& key = events[i].Event.KeyEvent;
    if (events[i].EventType == KEY_EVENT && key.bKeyDown && key.uChar.UnicodeChar != 0)
      return host::Keys::kPressed;
  }
  return host::Keys::kNone;
}

// A pipe cannot be waited for.
host::Keys take_pipe_keys(HANDLE input, int milliseconds) {
  DWORD count = 0;
  if (PeekNamedPipe(input, nullptr, 0, nullptr, &count, nullptr) == 0) return host::Keys::kEnded;
  if (count == 0) {
    Sleep(milliseconds / 4);
    return host::Keys::kNone;
  }
  std::array<char, 256> keys{};
  return ReadFile(input, keys.data(), keys.size(), &count, nullptr) != 0 ? host::Keys::kPressed
                                                                         : host::Keys::kEnded;
}

}  // namespace

void win32::prepare_console() {
  for (std::FILE* const stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  // Unbuffered, a console would get a character's bytes one at a time.
  std::setvbuf(stdout, nullptr, _IOFBF, 1 << 14);
  // The C library would keep a redirected standard error until the end.
  if (!console_mode(GetStdHandle(STD_ERROR_HANDLE))) std::setvbuf(stderr, nullptr, _IONBF, 0);
  bool has_console = false;
  for (const DWORD stream : {STD_OUTPUT_HANDLE, STD_ERROR_HANDLE}) {
    const std::optional<DWORD> mode = console_mode(GetStdHandle(stream));
    if (mode)
      SetConsoleMode(GetStdHandle(stream),
                     *mode | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    has_console = has_console || mode;
  }
  code_page_before = GetConsoleOutputCP();
  if (!has_console || code_page_before == CP_UTF8) return;
  // The shell goes on in the same console.
  SetConsoleOutputCP(CP_UTF8);
  std::atexit(restore_code_page);
  SetConsoleCtrlHandler(
      [](DWORD /*event*/) -> BOOL {
        SetConsoleOutputCP(code_page_before);
        return FALSE;
      },
      TRUE);
}

// A console of the old kind would show escape sequences as text.
bool host::is_terminal(std::FILE* stream) {
  const std::optional<DWORD> mode = console_mode(reinterpret_cast<HANDLE>(_get_osfhandle(_fileno(stream))));
  return mode && (stream == stdin || (*mode & ENABLE_VIRTUAL_TERMINAL_PROCESSING) != 0);
}

std::optional<std::string> read_typed_line() {
  constexpr wchar_t kCtrlZ = 26;
  std::wstring line;
  while (!line.ends_with(L'\n')) {
    std::array<wchar_t, 1024> piece{};
    DWORD count = 0;
    if (ReadConsoleW(GetStdHandle(STD_INPUT_HANDLE), piece.data(), piece.size(), &count, nullptr) == 0 ||
        count == 0)
      return std::nullopt;
    line.append(piece.data(), count);
  }
  if (line.front() == kCtrlZ) return std::nullopt;
  return win32::narrow(line.substr(0, line.find_last_not_of(L"\r\n") + 1));
}

bool KeyWatch::possible() {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  return console_mode(input) || GetFileType(input) == FILE_TYPE_PIPE;
}

// A console's events come one by one in any mode.
std::shared_ptr<void> host::take_single_keys() { return nullptr; }

host::Keys host::take_keys(int milliseconds) {
  const HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  return console_mode(input) ? take_console_keys(input, milliseconds) : take_pipe_keys(input, milliseconds);
}

}  // namespace frameowl
