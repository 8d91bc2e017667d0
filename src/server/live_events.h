#pragma once

#include <string>

#include "server/events.h"
#include "workflows/record/recorder.h"

namespace frameowl::server {

// Publishes the ticks, marks and attachments of the recording with that id.
record::Listener publishing_listener(Events& events, const std::string& id);

}  // namespace frameowl::server
