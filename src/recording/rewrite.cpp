#include "recording/rewrite.h"

#include <algorithm>

#include "os/draft_path.h"
#include "recording/reader.h"
#include "recording/writer.h"

namespace frameowl::recording {
namespace {

void copy_without(const std::string& from, const std::string& to,
                  const std::function<bool(const Attachment&)>& is_unwanted) {
  const Reader reader(from);
  Writer writer(to, reader.info(), false);
  reader.for_each_entry([&](const RawEvent& event) { writer.add(event); },
                        [&](const Tick& tick) { writer.add(tick); });
  for (const Mark& mark : reader.marks()) {
    if (mark.by_user()) writer.add(mark);
  }
  std::vector<Attachment> attachments = reader.attachments();
  std::erase_if(attachments, is_unwanted);
  std::ranges::sort(attachments, {}, &Attachment::id);
  for (const Attachment& attachment : attachments)
    writer.attach(attachment, reader.attachment_bytes(attachment.id));
  writer.finish(reader.info());
}

}  // namespace

void remove_attachments(const std::string& path, const std::function<bool(const Attachment&)>& is_unwanted) {
  const std::string target = follow_links(path).value_or(path).string();
  const std::string copy = target + "-smaller";
  require_free_path(copy, false);
  try {
    copy_without(target, copy, is_unwanted);
    put_in_place(copy, target);
  } catch (...) {
    remove_recording(copy);
    throw;
  }
}

}  // namespace frameowl::recording
