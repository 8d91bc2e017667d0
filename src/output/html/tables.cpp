#include "output/html/tables.h"

namespace frameowl::html {

namespace {

Json described(const Run& run, ThreadId id, bool is_stranger) {
  const Thread& thread = run.threads[id];
  const bool has_process = thread.process != kNone;
  return {{"id", id},
          {"name", is_stranger ? Strangers::kName : run.strings[thread.name]},
          {"tid", thread.tid},
          {"pid", has_process ? Json(run.processes[thread.process].pid) : Json()},
          {"process", has_process && !is_stranger ? run.process_name(thread.process) : ""},
          {"main", has_process && run.is_main_thread(id)}};
}

}  // namespace

Json thread_json(const Run& run, ThreadId id) { return described(run, id, false); }

void Tables::add_to(Json& object, const Strangers& strangers) const {
  Json texts = Json::array();
  for (StringId id = 0; id < texts_.size(); ++id) texts.push(texts_[id]);
  object.set("threads",
             Json::array_of(threads_, [&](ThreadId id) { return described(run_, id, strangers.has(id)); }));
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
