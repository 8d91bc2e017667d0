#pragma once

#include <string>
#include <string_view>

#include "base/error.h"

namespace frameowl::devices {

// One way in which the link to a phone can be broken. Scripts see the id.
struct Fault {
  std::string_view id;
  std::string_view fix;
};

constexpr Fault kTimeout{"timeout",
                         "Unlock the phone and plug it in again. On a slow link, raise --timeout."};
constexpr Fault kDisconnected{"disconnected", "Check the cable or the Wi-Fi, then try again."};
constexpr Fault kUnreachable{"unreachable",
                             "Check the address, and that the phone is awake and on this network."};
constexpr Fault kBadData{"bad-data",
                         "Plug the phone in again. If this repeats, report it with the file from "
                         "`frameowl doctor --capture FILE`."};
constexpr Fault kCancelled{"cancelled", "Run the command again."};

class LinkError : public Error {
 public:
  LinkError(const Fault& fault, const std::string& cause)
      : Error(Kind::kDevice, cause, std::string(fault.fix)), id_(fault.id) {}

  std::string_view id() const { return id_; }
  bool is(const Fault& fault) const { return id_ == fault.id; }

 private:
  std::string_view id_;
};

// `what` completes "the phone sent".
[[noreturn]] inline void bad_data(std::string_view what) {
  throw LinkError(kBadData, "the phone sent " + std::string(what));
}

}  // namespace frameowl::devices
