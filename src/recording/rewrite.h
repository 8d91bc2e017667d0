#pragma once

#include <functional>
#include <string>

#include "recording/reader.h"

namespace frameowl::recording {

// Writes the recording to `to`, with the user's among `marks` and with `attachments` in place of its own.
void copy_amended(const Reader& reader, const std::string& to, const std::vector<Mark>& marks,
                  std::vector<Attachment> attachments);

// Replaces a finished recording by a copy that lacks those attachments; the rest keep their ids. If that
// fails, as on a full disk, it throws and leaves the recording as it was.
void remove_attachments(const std::string& path, const std::function<bool(const Attachment&)>& is_unwanted);

}  // namespace frameowl::recording
