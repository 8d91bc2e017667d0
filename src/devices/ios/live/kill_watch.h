#pragma once

#include <optional>

#include "devices/ios/link/usbmux.h"
#include "model/raw_event.h"

namespace frameowl::devices::ios {

// Looks for the report of a process that was killed, which the phone takes a few seconds to write.
class KillWatch {
 public:
  void hear(const RawEvent& exit);
  // The value of an ios_events::kKillReport event, once the report is found or the looking has ended.
  std::optional<RawValue> look(const Attachment& phone, LinkOptions link, Nanos now, bool is_last_chance);

 private:
  std::int64_t pid_ = 0;
  int looks_left_ = 0;
  Nanos due_ = 0;
};

}  // namespace frameowl::devices::ios
