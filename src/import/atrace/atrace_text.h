#pragma once

#include <cstdint>
#include <string_view>

#include "model/assembly/event_batch.h"

namespace frameowl::atrace {

// Adds what a thread wrote to the kernel's trace marker, such as "B|1234|measure". Other text is ignored.
// `text` must stay valid until the batch's next end_run().
void add_text(Nanos time, std::uint32_t tid, std::string_view text, EventBatch& batch);

}  // namespace frameowl::atrace
