#include "output/analysis/json_parts.h"

namespace frameowl::result_json {

Json startup_json(const Startup& startup) {
  return {{"kind", name_of(startup.kind)},
          {"start_ns", startup.start},
          {"first_frame_ms", to_millionth(startup.first_frame_ms)},
          {"fully_drawn_ms", to_millionth(startup.fully_drawn_ms)}};
}

}  // namespace frameowl::result_json
