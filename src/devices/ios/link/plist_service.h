#pragma once

#include <string>

#include "devices/ios/link/options.h"
#include "devices/wire/stream.h"

namespace frameowl::devices::ios {

// A connection that carries one property list at a time.
class PlistService {
 public:
  PlistService(Stream stream, LinkOptions options)
      : stream_(std::move(stream)), options_(std::move(options)) {}

  void send(const RawValue& message);
  RawValue receive();
  RawValue ask(const RawValue& request);

  // For what follows in another protocol.
  Stream& stream() { return stream_; }

 private:
  Stream stream_;
  LinkOptions options_;
};

// Throws if the reply has an "Error", as the fault that it stands for. `action` completes "refused to".
void require_no_error(const RawValue& reply, const Message& action);

}  // namespace frameowl::devices::ios
