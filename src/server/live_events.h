#pragma once

#include <string>

#include "app/record/recorder.h"
#include "server/events.h"

namespace frameowl::server {

// Publishes the ticks, marks and attachments of the recording with that id.
recorder::Listener publishing_listener(Events& events, const std::string& id);

}  // namespace frameowl::server
