#include "recording/rewrite.h"

#include <algorithm>

#include "os/draft_path.h"
#include "recording/writer.h"

namespace frameowl::recording {

void copy_amended(const Reader& reader, const std::string& to, const std::vector<Mark>& marks,
                  std::vector<Attachment> attachments) {
  RecordingInfo info = reader.info();
  if (info.state == RecordingInfo::State::kRunning) info.state = RecordingInfo::State::kInterrupted;
  Writer writer(to, info, true);
  reader.for_each_entry([&](const RawEvent& event) { writer.add(event); },
                        [&](Tick tick) {
                          std::erase_if(tick.marks, [](const Mark& mark) { return mark.by_user(); });
                          writer.add(tick);
                          writer.commit();
                        });
  for (const Mark& mark : marks) {
    if (mark.by_user()) writer.add(mark);
  }
  // The writer numbers them as they come.
  std::ranges::sort(attachments, {}, &Attachment::id);
  for (const Attachment& attachment : attachments) {
    writer.attach(attachment, reader.attachment_bytes(attachment.id));
    writer.commit();
  }
  writer.finish(info);
}

void remove_attachments(const std::string& path, const std::function<bool(const Attachment&)>& is_unwanted) {
  const std::string target = follow_links(path).value_or(path).string();
  const std::string copy = target + "-smaller";
  require_free_path(copy, false);
  try {
    {
      const Reader reader(target);
      std::vector<Attachment> attachments = reader.attachments();
      std::erase_if(attachments, is_unwanted);
      copy_amended(reader, copy, reader.marks(), std::move(attachments));
    }
    put_in_place(copy, target);
  } catch (...) {
    remove_recording(copy);
    throw;
  }
}

}  // namespace frameowl::recording
