#include "output/html/tables.h"

namespace frameowl::html {

Json thread_json(const Run& trace, ThreadId id) {
  const Thread& thread = trace.threads[id];
  const bool has_process = thread.process != kNone;
  return {{"id", id},
          {"name", trace.strings[thread.name]},
          {"tid", thread.tid},
          {"pid", has_process ? Json(trace.processes[thread.process].pid) : Json()},
          {"process", has_process ? trace.process_name(thread.process) : ""},
          {"main", has_process && trace.is_main_thread(id)}};
}

void Tables::add_to(Json& object) const {
  Json texts = Json::array();
  for (StringId id = 0; id < texts_.size(); ++id) texts.push(texts_[id]);
  object.set("threads", Json::array_of(threads_, [&](ThreadId id) { return thread_json(trace_, id); }));
  object.set("texts", texts);
}

StringId Tables::text(std::string_view text) {
  const std::size_t known = texts_.size();
  const StringId id = texts_.intern(text);
  if (texts_.size() > known) text_bytes_ += text.size();
  return id;
}

std::int64_t Tables::thread(ThreadId thread) {
  if (thread == kNone) return -1;
  const auto [entry, is_new] = thread_index_.try_emplace(thread, std::ssize(threads_));
  if (is_new) threads_.push_back(thread);
  return entry->second;
}

}  // namespace frameowl::html
