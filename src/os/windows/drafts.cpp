#include <fcntl.h>
#include <io.h>

#include <cerrno>
#include <mutex>
#include <vector>

#include "os/draft_cleanup.h"
#include "os/draft_path.h"
#include "os/host_calls.h"
#include "os/windows/win32.h"

namespace frameowl {
namespace {

// The only way that replaces an open file in one step. It needs NTFS, and Windows 10 of 2016.
bool rename_as_posix_does(const std::string& draft, const std::string& target) {
  constexpr auto kFileRenameInfoEx = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
  constexpr DWORD kReplaceEvenIfOpen = 1 | 2;
  struct Request {
    DWORD flags = kReplaceEvenIfOpen;
    HANDLE folder = nullptr;
    DWORD name_bytes = 0;
    wchar_t name[32768] = {};
  };
  const auto request = std::make_unique<Request>();
  const DWORD size =
      GetFullPathNameW(win32::long_path(target).c_str(), std::size(request->name), request->name, nullptr);
  if (size == 0 || size >= std::size(request->name)) return false;
  request->name_bytes = size * sizeof(wchar_t);
  const Descriptor file = win32::open_shared(draft, DELETE, OPEN_EXISTING);
  return file &&
         SetFileInformationByHandle(win32::handle_of(file), kFileRenameInfoEx, request.get(),
                                    offsetof(Request, name) + request->name_bytes + sizeof(wchar_t)) != 0;
}

bool move_file(const std::string& from, const std::string& to) {
  const std::wstring names[] = {win32::long_path(from), win32::long_path(to)};
  return win32::succeeded(MoveFileExW(names[0].c_str(), names[1].c_str(), MOVEFILE_REPLACE_EXISTING));
}

// Elsewhere an open file cannot be replaced, but it can be renamed, and goes when it is closed.
bool move_aside_and_replace(const std::string& draft, const std::string& target) {
  const std::string aside = draft + "." + std::to_string(GetTickCount64());
  if (!move_file(target, aside)) return false;
  if (move_file(draft, target)) {
    DeleteFileW(win32::long_path(aside).c_str());
    return true;
  }
  const int reason = errno;
  move_file(aside, target);
  errno = reason;
  return false;
}

std::mutex drafts_mutex;
std::vector<std::string> drafts_to_remove;

// The next handler ends the program.
BOOL WINAPI remove_drafts(DWORD /*event*/) {
  const std::scoped_lock lock(drafts_mutex);
  if (win32::ends_in_its_own_way()) return FALSE;
  for (const std::string& draft : drafts_to_remove) DeleteFileW(win32::long_path(draft).c_str());
  return FALSE;
}

}  // namespace

bool host::names_a_stream(const std::filesystem::path& path) {
  wchar_t full[MAX_PATH] = {};
  GetFullPathNameW(path.c_str(), MAX_PATH, full, nullptr);
  return std::wstring_view(full).starts_with(LR"(\\.\)");
}

std::FILE* host::open_for_writing(const std::string& path) {
  const Descriptor file =
      win32::open_shared(path, GENERIC_WRITE, names_a_stream(path) ? OPEN_EXISTING : CREATE_ALWAYS);
  HANDLE copy = nullptr;
  if (!file ||
      !win32::succeeded(DuplicateHandle(GetCurrentProcess(), win32::handle_of(file), GetCurrentProcess(),
                                        &copy, 0, FALSE, DUPLICATE_SAME_ACCESS))) {
    return nullptr;
  }
  const int number =
      _open_osfhandle(reinterpret_cast<std::intptr_t>(copy), _O_WRONLY | _O_BINARY | _O_NOINHERIT);
  if (number >= 0) return _fdopen(number, "wb");
  CloseHandle(copy);
  return nullptr;
}

std::FILE* host::open_nameless(const std::filesystem::path& /*folder*/) { return nullptr; }
bool host::give_name(std::FILE* /*nameless*/, const std::string& /*path*/) { return false; }
// A new file has the rights of its folder.
void host::set_permissions(std::FILE* /*file*/, std::filesystem::perms /*permissions*/) {}

bool host::replace_file(const std::string& draft, const std::string& target) {
  // A virus scanner holds a new file for a moment.
  for (DWORD pause = 1; pause <= 256; pause *= 2) {
    if (rename_as_posix_does(draft, target) || move_file(draft, target)) return true;
    if (errno != EACCES && errno != EBUSY) return false;
    if (pause > 8 && move_aside_and_replace(draft, target)) return true;
    Sleep(pause);
  }
  return false;
}

// The user's temporary folder is private, and so is what is made in it.
bool host::make_private_folder(const std::string& path) {
  const std::wstring name = win32::long_path(path);
  return win32::succeeded(CreateDirectoryW(name.c_str(), nullptr));
}

DraftCleanup::DraftCleanup(const std::vector<std::string>& outputs) {
  {
    const std::scoped_lock lock(drafts_mutex);
    drafts_to_remove.clear();
    for (const std::string& output : outputs) drafts_to_remove.push_back(draft_path(output));
  }
  SetConsoleCtrlHandler(remove_drafts, TRUE);
}

DraftCleanup::~DraftCleanup() { SetConsoleCtrlHandler(remove_drafts, FALSE); }

}  // namespace frameowl
