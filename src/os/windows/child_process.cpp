#include "os/child_process.h"

#include "os/windows/win32.h"
// It needs the header above.
#include <shellapi.h>

#include <array>
#include <cerrno>
#include <thread>

#include "base/text.h"
#include "os/command_line.h"
#include "os/host_calls.h"
#include "os/program.h"

namespace frameowl {
namespace {

// Windows wants the names in order, and takes them in any letter case.
std::wstring environment_block(const std::map<std::string, std::string>& added) {
  std::map<std::wstring, std::wstring> entries;
  const auto add = [&](const std::wstring& entry) {
    std::wstring name = entry.substr(0, entry.find(L'=', 1));
    CharUpperBuffW(name.data(), name.size());
    entries[name] = entry;
  };
  wchar_t* const own = GetEnvironmentStringsW();
  for (const wchar_t* entry = own; *entry != L'\0'; entry += std::wcslen(entry) + 1) add(entry);
  FreeEnvironmentStringsW(own);
  for (const auto& [name, value] : added) add(win32::wide(name) + L'=' + win32::wide(value));
  std::wstring block;
  for (const auto& [name, entry] : entries) block.append(entry).push_back(L'\0');
  return block + L'\0';
}

// A copy that a child can inherit.
Descriptor stream_for_child(int number) {
  constexpr DWORD kStandard[] = {STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE};
  const auto inheritable = [](HANDLE handle) {
    HANDLE copy = nullptr;
    if (handle != INVALID_HANDLE_VALUE)
      DuplicateHandle(GetCurrentProcess(), handle, GetCurrentProcess(), &copy, 0, TRUE,
                      DUPLICATE_SAME_ACCESS);
    return win32::owned(copy);
  };
  // A handle's number is a multiple of four.
  Descriptor copy =
      inheritable(number >= 0 && number <= 2 ? GetStdHandle(kStandard[number]) : win32::handle_of(number));
  if (copy) return copy;
  return inheritable(
      win32::handle_of(win32::open_shared("NUL", GENERIC_READ | GENERIC_WRITE, OPEN_EXISTING)));
}

void set_kills_on_close(const Descriptor& job, bool kills) {
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_BREAKAWAY_OK | (kills ? JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE : 0);
  SetInformationJobObject(win32::handle_of(job), JobObjectExtendedLimitInformation, &limits, sizeof limits);
}

struct Launch {
  std::wstring program;
  std::wstring line;
};

Launch launch_of(std::vector<std::string> command) {
  const std::optional<std::string> program = find_program(command.at(0));
  if (!program) throw host::cannot_start(command[0], ENOENT);
  command[0] = *program;
  const std::string name = lower_case(*program);
  if (!name.ends_with(".bat") && !name.ends_with(".cmd"))
    return {win32::wide(*program), win32::wide(windows_command_line(command))};
  std::wstring folder(MAX_PATH, L'\0');
  folder.resize(GetSystemDirectoryW(folder.data(), folder.size()));
  return {folder + L"\\cmd.exe", win32::wide(batch_command_line(command))};
}

}  // namespace

std::pair<Descriptor, Descriptor> host::open_pipe() {
  HANDLE ends[2] = {};
  if (!win32::succeeded(CreatePipe(&ends[0], &ends[1], nullptr, 0)))
    throw std::system_error(errno, std::generic_category());
  return {win32::owned(ends[0]), win32::owned(ends[1])};
}

// Its job ends with the last handle to it, which only this process has.
ChildProcess::ChildProcess(const std::vector<std::string>& command, const ChildOptions& options)
    : own_group_(options.own_group), job_(win32::owned(CreateJobObjectW(nullptr, nullptr))) {
  Launch launch = launch_of(command);
  set_kills_on_close(job_, true);
  const Descriptor streams[] = {stream_for_child(options.input), stream_for_child(options.output),
                                stream_for_child(options.errors)};
  HANDLE inherited[] = {win32::handle_of(streams[0]), win32::handle_of(streams[1]),
                        win32::handle_of(streams[2])};
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 1, 0, &size);
  std::vector<char> attributes(size);
  STARTUPINFOEXW start{};
  start.lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data());
  InitializeProcThreadAttributeList(start.lpAttributeList, 1, 0, &size);
  UpdateProcThreadAttribute(start.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, inherited,
                            sizeof inherited, nullptr, nullptr);
  start.StartupInfo.cb = sizeof start;
  start.StartupInfo.dwFlags = STARTF_USESTDHANDLES;
  start.StartupInfo.hStdInput = inherited[0];
  start.StartupInfo.hStdOutput = inherited[1];
  start.StartupInfo.hStdError = inherited[2];
  // With a hidden console of its own, it also outlives the closing of ours.
  const DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_UNICODE_ENVIRONMENT | CREATE_SUSPENDED |
                      (own_group_ ? CREATE_NO_WINDOW : 0);
  std::wstring environment = environment_block(options.environment);
  PROCESS_INFORMATION made{};
  const bool started =
      win32::succeeded(CreateProcessW(launch.program.c_str(), launch.line.data(), nullptr, nullptr, TRUE,
                                      flags, environment.data(), nullptr, &start.StartupInfo, &made));
  DeleteProcThreadAttributeList(start.lpAttributeList);
  if (!started) throw host::cannot_start(command[0], errno);
  process_ = win32::owned(made.hProcess);
  pid_ = static_cast<int>(made.dwProcessId);
  AssignProcessToJobObject(win32::handle_of(job_), made.hProcess);
  ResumeThread(made.hThread);
  CloseHandle(made.hThread);
}

// The exit code is minus the signal that other hosts would send.
void ChildProcess::stop(Stop how) const {
  if (result_ || WaitForSingleObject(win32::handle_of(process_), 0) == WAIT_OBJECT_0) return;
  const auto code = static_cast<UINT>(how == Stop::kInterrupt ? -2 : how == Stop::kTerminate ? -15 : -9);
  TerminateJobObject(win32::handle_of(job_), code);
  TerminateProcess(win32::handle_of(process_), code);
}

void ChildProcess::reap(bool waits) {
  if (result_ || WaitForSingleObject(win32::handle_of(process_), waits ? INFINITE : 0) == WAIT_TIMEOUT)
    return;
  DWORD code = 1;
  GetExitCodeProcess(win32::handle_of(process_), &code);
  result_ = static_cast<int>(code);
  // What a program leaves running when it ends is meant to stay, such as the server of adb or of Gradle.
  set_kills_on_close(job_, false);
}

// Each child's job does this already.
Watchdog::Watchdog(const std::vector<int>& /*pids*/) {}

// On a thread, since it may wait for the browser, or for the user to choose one.
void open_in_browser(const std::string& url) {
  std::thread([address = win32::wide(url)] {
    ShellExecuteW(nullptr, L"open", address.c_str(), nullptr, nullptr, SW_SHOWNORMAL);
  }).detach();
}

}  // namespace frameowl
