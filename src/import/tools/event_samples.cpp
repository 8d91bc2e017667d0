#include "import/tools/event_samples.h"

#include <algorithm>

#include "base/text.h"
#include "import/symbols/stack_table.h"

namespace frameowl::tools {

void EventSamples::add_frame(const EventRecord& frame) {
  // As in "render(http://localhost:8081/index.bundle?dev=false:1042:17)".
  const std::string_view name = frame.fields["name"].text;
  const std::size_t open = name.ends_with(')') ? name.find('(') : kNotFound;
  StackNode node = {.function = run_.strings.intern(open == 0 ? "(anonymous)" : name.substr(0, open))};
  if (const std::int64_t line = frame.fields["line"].id(); open != kNotFound && line > 0) {
    const std::string_view url = name.substr(open + 1);
    const std::string_view file = without_folders(url.substr(0, url.find('?')));
    node.file = run_.strings.intern(file.substr(0, file.find_first_of(":)")));
    node.line = static_cast<std::uint32_t>(line);
  }
  const Scalar& parent = frame.fields["parent"];
  frames_[Scalar{.text = frame.key}.id()] = {node,
                                             parent.key.empty() ? std::nullopt : std::optional(parent.id())};
}

StackId EventSamples::stack_of(std::int64_t frame) {
  std::vector<Frame*> inner_first;
  StackId stack = kNone;
  for (auto at = frames_.find(frame); at != frames_.end();) {
    Frame& found = at->second;
    if (found.stack) {
      stack = *found.stack;
      break;
    }
    // Which also ends a loop of parents.
    found.stack = kNone;
    inner_first.push_back(&found);
    at = found.parent ? frames_.find(*found.parent) : frames_.end();
  }
  for (auto outer = inner_first.rbegin(); outer != inner_first.rend(); ++outer) {
    StackNode& node = (*outer)->node;
    if (run_.strings[node.function] != kHermesRoot) {
      node.caller = stack;
      stack = run_.profile.stacks.size();
      run_.profile.stacks.push_back(node);
    }
    (*outer)->stack = stack;
  }
  return stack;
}

void EventSamples::finish() {
  std::ranges::stable_sort(samples_, {}, &Sample::time);
  for (const Sample& sample : samples_) {
    if (const StackId stack = stack_of(sample.frame); stack != kNone)
      run_.profile.samples.push_back({sample.time, sample.thread, stack});
  }
}

}  // namespace frameowl::tools
