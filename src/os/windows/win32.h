#pragma once

#include <winsock2.h>
// It must come second.
#include <windows.h>

#include <string>
#include <string_view>

#include "os/descriptor.h"

namespace frameowl::win32 {

std::wstring wide(std::string_view utf8);
std::string narrow(std::wstring_view utf16);
// In the form that has no limit on its length, if it needs that.
std::wstring long_path(const std::string& path);

inline HANDLE handle_of(int number) { return LongToHandle(number); }
inline HANDLE handle_of(const Descriptor& descriptor) { return handle_of(descriptor.number()); }

// Returns `success`, and after a failure turns the last error into errno.
bool succeeded(bool success);
// Empty, with errno set, for either of the values that stand for a failure.
Descriptor owned(HANDLE handle);

// Others may read, write, rename and delete it meanwhile, as on every other host.
Descriptor open_shared(const std::string& path, DWORD access, DWORD disposition, DWORD flags = 0);

// Prepares the console for UTF-8 and colour, until the program ends.
void prepare_console();
// Whether Ctrl-C has become a request to stop cleanly.
bool ends_in_its_own_way();

}  // namespace frameowl::win32
