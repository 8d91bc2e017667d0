#include "os/windows/win32.h"

#include <boost/system/error_code.hpp>
#include <cerrno>

#include "os/host_calls.h"

namespace frameowl {
namespace {

int errno_of(DWORD failure) {
  switch (failure) {
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE: return EBUSY;
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME: return ENOENT;
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_BAD_EXE_FORMAT: return ENOEXEC;
    default: break;
  }
  const auto portable = boost::system::system_category().default_error_condition(static_cast<int>(failure));
  return portable.category() == boost::system::generic_category() ? portable.value() : EIO;
}

}  // namespace

std::wstring win32::wide(std::string_view utf8) {
  std::wstring result(utf8.size(), L'\0');
  const int size = static_cast<int>(utf8.size());
  result.resize(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, result.data(), size));
  return result;
}

std::string win32::narrow(std::wstring_view utf16) {
  std::string result(3 * utf16.size(), '\0');
  result.resize(WideCharToMultiByte(CP_UTF8, 0, utf16.data(), static_cast<int>(utf16.size()), result.data(),
                                    static_cast<int>(result.size()), nullptr, nullptr));
  return result;
}

std::wstring win32::long_path(const std::string& path) {
  // A folder's path must leave room for a short name.
  constexpr DWORD kLongest = MAX_PATH - 12;
  std::wstring given = wide(path);
  const DWORD size = GetFullPathNameW(given.c_str(), 0, nullptr, nullptr);
  if (size <= kLongest || given.starts_with(LR"(\\?\)")) return given;
  std::wstring full(size, L'\0');
  full.resize(GetFullPathNameW(given.c_str(), size, full.data(), nullptr));
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

bool win32::succeeded(bool success) {
  if (!success) errno = errno_of(GetLastError());
  return success;
}

Descriptor win32::owned(HANDLE handle) {
  return Descriptor(succeeded(handle != nullptr && handle != INVALID_HANDLE_VALUE) ? HandleToLong(handle)
                                                                                   : -1);
}

Descriptor win32::open_shared(const std::string& path, DWORD access, DWORD disposition, DWORD flags) {
  const std::wstring name = long_path(path);
  return owned(CreateFileW(name.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                           nullptr, disposition, flags, nullptr));
}

void host::keep_from_children(int number) {
  SetHandleInformation(win32::handle_of(number), HANDLE_FLAG_INHERIT, 0);
}

void host::allow_many_sockets() {}

// Windows would try a closed port for two seconds.
void host::prepare_loopback_socket(int number) {
  // SIO_TCP_INITIAL_RTO and its parameters, which older MinGW lacks.
  constexpr DWORD kInitialTimeout = _WSAIOW(IOC_VENDOR, 17);
  struct {
    USHORT round_trip = 0xFFFF;
    UCHAR most_repeats = 0xFE;
  } no_repeats;
  DWORD returned = 0;
  WSAIoctl(number, kInitialTimeout, &no_repeats, sizeof no_repeats, nullptr, 0, &returned, nullptr, nullptr);
}

}  // namespace frameowl
