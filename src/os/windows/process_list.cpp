#include "os/process_list.h"

#include "os/windows/win32.h"
// They need the header above.
#include <psapi.h>
#include <tlhelp32.h>

namespace frameowl {

std::vector<HostProcess> host_processes() {
  const Descriptor snapshot = win32::owned(CreateToolhelp32Snapshot(TH32CS_SNAPPROCESS, 0));
  std::vector<HostProcess> processes;
  PROCESSENTRY32W entry{.dwSize = sizeof entry};
  for (BOOL found = Process32FirstW(win32::handle_of(snapshot), &entry); found;
       found = Process32NextW(win32::handle_of(snapshot), &entry)) {
    const Descriptor process =
        win32::owned(OpenProcess(PROCESS_QUERY_LIMITED_INFORMATION, FALSE, entry.th32ProcessID));
    PROCESS_MEMORY_COUNTERS memory{};
    if (process) K32GetProcessMemoryInfo(win32::handle_of(process), &memory, sizeof memory);
    processes.push_back({entry.th32ProcessID, entry.th32ParentProcessID,
                         static_cast<std::int64_t>(memory.WorkingSetSize >> 10),
                         win32::narrow(entry.szExeFile)});
  }
  return processes;
}

}  // namespace frameowl
