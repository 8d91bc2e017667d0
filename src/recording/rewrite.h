#pragma once

#include <functional>
#include <string>

#include "model/live/recording.h"

namespace frameowl::recording {

// Replaces a finished recording by a copy that lacks those attachments; the rest keep their ids. If that
// fails, as on a full disk, it throws and leaves the recording as it was.
void remove_attachments(const std::string& path, const std::function<bool(const Attachment&)>& is_unwanted);

}  // namespace frameowl::recording
