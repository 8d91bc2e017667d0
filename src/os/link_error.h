#pragma once

#include <string_view>
#include <utility>

#include "base/error.h"

namespace frameowl {

// One way in which a link, above all that to a phone, can be broken. Scripts see the id.
struct Fault {
  std::string_view id;
  Message fix;
};

inline const Fault kTimeout{"timeout",
                            say("Unlock the phone and plug it in again. On a slow link, raise --timeout.")};
inline const Fault kUnreachable{"unreachable",
                                say("Check the address, and that the phone is awake and on this network.")};
inline const Fault kCancelled{"cancelled", say("Run the command again.")};

class LinkError : public Error {
 public:
  LinkError(const Fault& fault, Message cause)
      : Error(Kind::kDevice, std::move(cause), fault.fix), id_(fault.id) {}

  std::string_view id() const { return id_; }
  bool is(const Fault& fault) const { return id_ == fault.id; }

 private:
  std::string_view id_;
};

}  // namespace frameowl
