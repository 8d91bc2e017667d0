#include "analysis/findings/kind.h"

namespace frameowl::findings {

const catalog::Table& kinds() {
  static const catalog::Table table("findings");
  return table;
}

bool applies_to(const Run& run, const catalog::Entry& kind) {
  return !run.capture.is_apple || run.lacks_threads() || kind.flag("on_apple");
}

Finding Kind::make(Finding measured) const {
  measured.id = entry_.id;
  measured.title = words("title");
  measured.owner = entry_.text("owner") == "platform" ? Finding::Owner::kPlatform : Finding::Owner::kApp;
  measured.stands_out = entry_.flag("stands_out");
  for (const std::string_view key : {"candidate1", "candidate2", "candidate3"}) {
    if (!entry_.text(key).empty()) measured.candidates.push_back(words(key));
  }
  if (measured.next_check.empty()) measured.next_check = words("next_check");
  if (measured.remedy.empty()) measured.remedy = words("remedy");
  measured.cannot_conclude = words("cannot_conclude");
  return measured;
}

}  // namespace frameowl::findings
