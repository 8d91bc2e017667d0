#include "os/program.h"

#include "os/windows/win32.h"
// It needs the header above.
#include <shellapi.h>

#include "base/error.h"
#include "base/text.h"
#include "os/command_line.h"

namespace frameowl {
namespace {

std::string last_words;

// A mapped file cannot be shortened here, but its disk or its network can fail.
LONG WINAPI end_on_page_error(EXCEPTION_POINTERS* fault) {
  if (fault->ExceptionRecord->ExceptionCode != EXCEPTION_IN_PAGE_ERROR) return EXCEPTION_CONTINUE_SEARCH;
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), last_words.data(), last_words.size(), &written, nullptr);
  TerminateProcess(GetCurrentProcess(), static_cast<UINT>(ExitCode::kBadInput));
  return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

// The narrow arguments are in a code page that lacks most scripts.
std::vector<std::string> begin_program(int /*argc*/, char** /*argv*/) {
  win32::prepare_console();
  int count = 0;
  wchar_t** const given = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (int i = 1; i < count; ++i) words.push_back(win32::narrow(given[i]));
  LocalFree(given);
  return with_files_expanded(words);
}

// A shell would be on its console too, and a program that started it would take its output, or hide it.
bool has_own_window() {
  DWORD ignored = 0;
  STARTUPINFOW start{};
  GetStartupInfoW(&start);
  const bool is_hidden = (start.dwFlags & STARTF_USESHOWWINDOW) != 0 && start.wShowWindow == SW_HIDE;
  return GetConsoleProcessList(&ignored, 1) == 1 && !is_hidden && GetConsoleWindow() != nullptr &&
         GetConsoleMode(GetStdHandle(STD_INPUT_HANDLE), &ignored) != 0 &&
         GetConsoleMode(GetStdHandle(STD_OUTPUT_HANDLE), &ignored) != 0;
}

void report_file_faults(std::string notice) {
  last_words = std::move(notice);
  AddVectoredExceptionHandler(0, end_on_page_error);
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::filesystem::path program_folder() {
  std::wstring path(32768, L'\0');
  path.resize(GetModuleFileNameW(nullptr, path.data(), path.size()));
  return std::filesystem::path(path).parent_path();
}

std::string environment_variable(const char* name) {
  const std::wstring key = win32::wide(name);
  std::wstring value(GetEnvironmentVariableW(key.c_str(), nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(key.c_str(), value.data(), value.size()));
  return win32::narrow(value);
}

std::string user_folder() { return environment_variable("USERPROFILE"); }

// Never in the working folder, unless the name is a path.
std::optional<std::string> find_program(const std::string& name, const std::vector<std::string>& folders) {
  const std::string path = environment_variable("PATH");
  std::vector<std::string_view> all = split(path, ";\"");
  all.insert(all.end(), folders.begin(), folders.end());
  if (name.find_first_of("/\\:") != kNotFound) all = {""};
  for (const std::string_view folder : all) {
    for (const char* const ending : {"", ".com", ".exe", ".bat", ".cmd"}) {
      // Beside gradlew.bat lies gradlew, a script for other hosts.
      if (*ending == '\0' && !std::filesystem::path(name).has_extension()) continue;
      const std::string program = (std::filesystem::path(folder) / (name + ending)).make_preferred().string();
      const DWORD attributes = GetFileAttributesW(win32::long_path(program).c_str());
      if (attributes != INVALID_FILE_ATTRIBUTES && (attributes & FILE_ATTRIBUTE_DIRECTORY) == 0)
        return program;
    }
  }
  return std::nullopt;
}

}  // namespace frameowl
