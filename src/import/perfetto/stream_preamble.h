#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "base/units.h"
#include "import/perfetto/packet.h"

namespace frameowl::perfetto {

// A packet with its tag and length, as a trace has it.
std::string framed(std::string_view packet);
// The same for one that has only a payload and, unless it is 0, a time on the boot clock.
std::string framed(Payload kind, std::string_view payload, Nanos time = 0);

// What a stream tells once, and any part of it needs: the config, the phone, and the names of its tasks.
class StreamPreamble {
 public:
  // False for a packet of another kind. `now` is the stream's latest time. Throws protozero::exception.
  bool take(const Packet& packet, Nanos now);
  // Packets that make a trace of what follows them, whole from `start` on.
  std::string bytes(Nanos start) const;

 private:
  struct Listing {
    std::string entry;
    Nanos time = 0;
  };

  void list_tasks(std::string_view tree, Nanos now);

  std::map<Payload, std::string> latest_;
  // By its field in a process tree, and its pid or tid.
  std::map<std::pair<std::uint32_t, std::uint32_t>, Listing> tasks_;
  bool lists_tasks_again_ = false;
  Nanos swept_at_ = 0;
};

}  // namespace frameowl::perfetto
