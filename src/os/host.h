#pragma once

namespace frameowl {

enum class Host { kLinux, kMacOs, kWindows };

// For what differs only in a name or in advice. What differs in its calls belongs in this folder.
#if defined(_WIN32)
constexpr Host kHost = Host::kWindows;
#elif defined(__APPLE__)
constexpr Host kHost = Host::kMacOs;
#else
constexpr Host kHost = Host::kLinux;
#endif

}  // namespace frameowl
