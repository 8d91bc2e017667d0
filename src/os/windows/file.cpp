#include "os/file.h"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <map>
#include <mutex>

#include "os/host_calls.h"
#include "os/real_path.h"
#include "os/windows/win32.h"

namespace frameowl {
namespace {

using win32::handle_of;
using win32::succeeded;

constexpr std::size_t kMostBytesACall = std::size_t{1} << 24;
// A lock keeps readers out of its bytes, so it is taken on one that no file reaches.
constexpr std::uint64_t kLockedByte = std::uint64_t{1} << 62;
constexpr std::uint64_t kEndOfFile = UINT64_MAX;

OVERLAPPED place(std::uint64_t offset) {
  OVERLAPPED result{};
  result.Offset = static_cast<DWORD>(offset);
  result.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return result;
}

DWORD one_call_of(std::size_t size) { return static_cast<DWORD>(std::min(size, kMostBytesACall)); }

BY_HANDLE_FILE_INFORMATION facts_of(int number) {
  BY_HANDLE_FILE_INFORMATION facts{};
  GetFileInformationByHandle(handle_of(number), &facts);
  return facts;
}

bool is_folder(int number) { return (facts_of(number).dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0; }

// A folder has no bytes to lock. Its lock is an event that is named after it, which exists only while some
// process has it open.
class FolderLocks {
 public:
  bool try_lock(int folder) {
    const BY_HANDLE_FILE_INFORMATION facts = facts_of(folder);
    const std::wstring name =
        win32::wide(fmt::format("Global\\frameowl-{:x}-{:x}-{:x}", facts.dwVolumeSerialNumber,
                                facts.nFileIndexHigh, facts.nFileIndexLow));
    const std::scoped_lock lock(mutex_);
    const HANDLE event = CreateEventW(nullptr, TRUE, FALSE, name.c_str());
    const bool is_taken = event == nullptr || GetLastError() == ERROR_ALREADY_EXISTS;
    if (!is_taken) events_[folder] = event;
    if (is_taken && event != nullptr) CloseHandle(event);
    return !is_taken;
  }

  void unlock(int folder) {
    const std::scoped_lock lock(mutex_);
    if (const auto held = events_.extract(folder)) CloseHandle(held.mapped());
  }

 private:
  std::mutex mutex_;
  std::map<int, HANDLE> events_;
};

FolderLocks& folder_locks() {
  static auto& locks = *new FolderLocks;
  return locks;
}

bool lock_byte(int number, File::Lock kind, DWORD flags) {
  OVERLAPPED at = place(kLockedByte);
  flags |= kind == File::Lock::kExclusive ? LOCKFILE_EXCLUSIVE_LOCK : 0;
  return LockFileEx(handle_of(number), flags, 0, 1, 0, &at) != 0;
}

Descriptor open_in_mode(const std::string& path, File::Mode mode) {
  using enum File::Mode;
  constexpr DWORD kDispositions[] = {OPEN_EXISTING, OPEN_EXISTING, OPEN_EXISTING,
                                     OPEN_ALWAYS,   OPEN_ALWAYS,   CREATE_NEW};
  const bool writes = mode != kRead && mode != kReadUnlessLink;
  const DWORD attributes = mode == kReadUnlessLink ? FILE_FLAG_OPEN_REPARSE_POINT : 0;
  Descriptor file = win32::open_shared(path, GENERIC_READ | (writes ? GENERIC_WRITE : 0),
                                       kDispositions[static_cast<int>(mode)],
                                       attributes | (mode == kRead ? FILE_FLAG_BACKUP_SEMANTICS : 0));
  FILE_ATTRIBUTE_TAG_INFO tag{};
  if (file && mode == kReadUnlessLink &&
      GetFileInformationByHandleEx(handle_of(file), FileAttributeTagInfo, &tag, sizeof tag) != 0 &&
      (tag.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) {
    errno = ELOOP;
    // Other marks stand for packed files, or for those that a cloud holds.
    return IsReparseTagNameSurrogate(tag.ReparseTag) ? Descriptor() : open_in_mode(path, kRead);
  }
  // A child writes wherever the file's position is.
  if (file && (mode == kAppend || mode == kAppendOrCreate))
    SetFilePointerEx(handle_of(file), {}, nullptr, FILE_END);
  return file;
}

std::size_t write_from(int number, std::uint64_t offset, std::string_view bytes) {
  std::size_t done = 0;
  for (DWORD count = 1; done < bytes.size() && count > 0; done += count) {
    OVERLAPPED at = place(offset == kEndOfFile ? offset : offset + done);
    if (!succeeded(
            WriteFile(handle_of(number), bytes.data() + done, one_call_of(bytes.size() - done), &count, &at)))
      break;
  }
  return done;
}

// The end of a file or a pipe is no failure.
std::optional<std::size_t> read_once(int number, std::span<char> buffer, OVERLAPPED* at) {
  DWORD count = 0;
  if (ReadFile(handle_of(number), buffer.data(), one_call_of(buffer.size()), &count, at) != 0) return count;
  if (GetLastError() == ERROR_HANDLE_EOF || GetLastError() == ERROR_BROKEN_PIPE) return 0;
  succeeded(false);
  if (is_folder(number)) errno = EISDIR;
  return std::nullopt;
}

bool may_open(const std::string& path, DWORD access) {
  // That another program has it open says nothing of this user's rights.
  return win32::open_shared(path, access, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS) || errno == EBUSY;
}

}  // namespace

File::File(const std::string& path, Mode mode) : descriptor_(open_in_mode(path, mode)) {}

File File::standard_input() {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &copy, 0, FALSE,
                  DUPLICATE_SAME_ACCESS);
  return File(win32::owned(copy));
}

bool File::try_lock(Lock kind) const {
  if (is_folder(number())) return folder_locks().try_lock(number());
  return lock_byte(number(), kind, LOCKFILE_FAIL_IMMEDIATELY) || GetLastError() != ERROR_LOCK_VIOLATION;
}

void File::lock(Lock kind) const { lock_byte(number(), kind, 0); }

void File::unlock() const {
  folder_locks().unlock(number());
  OVERLAPPED at = place(kLockedByte);
  UnlockFileEx(handle_of(number()), 0, 1, 0, &at);
}

bool File::is_regular() const {
  return GetFileType(handle_of(number())) == FILE_TYPE_DISK && !is_folder(number());
}

std::optional<std::uint64_t> File::size() const {
  LARGE_INTEGER size{};
  if (!succeeded(GetFileSizeEx(handle_of(number()), &size))) return std::nullopt;
  return size.QuadPart;
}

bool File::is_removed() const {
  FILE_STANDARD_INFO facts{};
  return GetFileInformationByHandleEx(handle_of(number()), FileStandardInfo, &facts, sizeof facts) == 0 ||
         facts.DeletePending != 0 || facts.NumberOfLinks == 0;
}

std::optional<std::size_t> File::read_at(std::uint64_t offset, std::span<char> buffer) const {
  std::size_t done = 0;
  while (done < buffer.size()) {
    OVERLAPPED at = place(offset + done);
    const std::optional<std::size_t> count = read_once(number(), buffer.subspan(done), &at);
    if (!count) return std::nullopt;
    if (*count == 0) break;
    done += *count;
  }
  return done;
}

std::optional<std::size_t> File::read_some(std::span<char> buffer) const {
  // An empty write to a pipe arrives as an empty read, and is not its end.
  for (DWORD count = 0; !buffer.empty() && GetFileType(handle_of(number())) == FILE_TYPE_PIPE;) {
    if (ReadFile(handle_of(number()), buffer.data(), one_call_of(buffer.size()), &count, nullptr) == 0) break;
    if (count > 0) return count;
    // Wine ends a pipe of its host with empty reads.
    if (PeekNamedPipe(handle_of(number()), nullptr, 0, nullptr, nullptr, nullptr) == 0) break;
  }
  return read_once(number(), buffer, nullptr);
}

// A write at an offset also moves the position, from which a child would read.
bool File::write_at(std::uint64_t offset, std::string_view bytes) const {
  LARGE_INTEGER position{};
  SetFilePointerEx(handle_of(number()), {}, &position, FILE_CURRENT);
  const bool is_whole = write_from(number(), offset, bytes) == bytes.size();
  SetFilePointerEx(handle_of(number()), position, nullptr, FILE_BEGIN);
  return is_whole;
}

std::size_t File::append(std::string_view bytes) const { return write_from(number(), kEndOfFile, bytes); }

bool File::sync() const { return succeeded(FlushFileBuffers(handle_of(number()))); }

bool may_read(const std::string& path) { return may_open(path, FILE_READ_DATA); }
// For a folder that is the right to add a file.
bool may_write(const std::string& path) { return may_open(path, FILE_WRITE_DATA); }
bool may_run(const std::string& path) { return may_open(path, FILE_EXECUTE); }

bool touch(const std::string& path) {
  const Descriptor file =
      win32::open_shared(path, FILE_WRITE_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  FILETIME now{};
  GetSystemTimeAsFileTime(&now);
  return file && succeeded(SetFileTime(handle_of(file), nullptr, nullptr, &now));
}

std::optional<std::filesystem::path> real_path(const std::filesystem::path& path) {
  const Descriptor file = win32::open_shared(path.string(), 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file) return std::nullopt;
  std::wstring real(32768, L'\0');
  real.resize(GetFinalPathNameByHandleW(handle_of(file), real.data(), real.size(), 0));
  if (real.starts_with(LR"(\\?\UNC\)")) return L'\\' + real.substr(7);
  if (real.starts_with(LR"(\\?\)")) return real.substr(4);
  return std::nullopt;
}

void host::close_file(int number) {
  const int reason = errno;
  folder_locks().unlock(number);
  CloseHandle(handle_of(number));
  errno = reason;
}

}  // namespace frameowl
