#include <algorithm>
#include <locale>

#include "os/windows/win32.h"

// Before GCC 12.3 std::filesystem::path writes UTF-8, but reads a narrow string in the C locale, byte by
// byte. The linker sends the call that it makes for this, std::codecvt<wchar_t, char>::do_in, here instead.
extern "C" std::codecvt_base::result __wrap__ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_(
    const void* /*facet*/, std::mbstate_t& /*state*/, const char* from, const char* from_end,
    const char*& from_next, wchar_t* to, wchar_t* to_end, wchar_t*& to_next) {
  const std::wstring text = frameowl::win32::wide({from, from_end});
  const bool fits = std::ssize(text) <= to_end - to;
  from_next = fits ? from_end : from;
  to_next = fits ? std::ranges::copy(text, to).out : to;
  return fits ? std::codecvt_base::ok : std::codecvt_base::partial;
}
