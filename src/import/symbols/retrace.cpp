#include "import/symbols/retrace.h"

#include <algorithm>
#include <array>
#include <set>

#include "base/text.h"
#include "import/symbols/stack_table.h"

namespace frameowl {
namespace {

// A method where a text names it, as in "void a.b.c(int)(SourceFile:12)" or just "a.b.c".
struct Mention {
  JavaCall call;
  // From its class to its name, and what stands in the last brackets; that may be empty.
  std::string_view name;
  std::string_view place;
};

std::optional<Mention> mention_in(std::string_view text) {
  std::string_view name = text.substr(0, text.find('('));
  name.remove_prefix(name.rfind(' ') + 1);
  const std::size_t dot = name.rfind('.');
  if (dot == kNotFound) return std::nullopt;
  Mention mention = {{std::string(name.substr(0, dot)), std::string(name.substr(dot + 1))}, name};
  if (const std::size_t open = text.find(")("); open != kNotFound) {
    mention.place = text.substr(open + 2, text.find(')', open + 2) - open - 2);
    const std::size_t colon = mention.place.rfind(':');
    mention.call.file = mention.place.substr(0, colon);
    mention.call.line = to_number<std::uint32_t>(mention.place.substr(colon + 1)).value_or(0);
  }
  return mention;
}

// ART names the two sides of a wait for a lock, and a method trace has a slice for each call.
std::vector<Mention> mentions_in_slice(std::string_view slice) {
  std::vector<Mention> mentions;
  const auto add = [&](std::string_view text) {
    if (std::optional<Mention> mention = mention_in(text)) mentions.push_back(std::move(*mention));
  };
  if (slice.starts_with("monitor contention with owner ")) {
    const std::size_t waiter = slice.find(" blocking from ");
    const std::string_view owner = slice.substr(0, waiter);
    if (const std::size_t at = owner.find(") at "); at != kNotFound) add(owner.substr(at + 1));
    if (waiter != kNotFound) add(slice.substr(waiter));
  } else if (!contains(slice, " ")) {
    add(slice);
  }
  return mentions;
}

std::optional<JavaCall> call_of(const Run& run, const StackNode& node) {
  const std::optional<Mention> mention = mention_in(run.strings[node.function]);
  if (!mention) return std::nullopt;
  return JavaCall{mention->call.type, mention->call.method, std::string(run.strings[node.file]), node.line};
}

std::string_view package_of(const Run& run, ProcessId process) {
  const std::string_view name = run.process_name(process);
  return name.substr(0, name.find(':'));
}

// How the methods that one app names agree with the mapping.
struct Fit {
  std::set<std::pair<std::string, std::string>> named;
  std::size_t listed = 0;
  std::size_t unlisted = 0;
  bool has_other_id = false;

  void add(const JavaCall& call, const R8Mapping& mapping) {
    if (std::string_view id = call.file; take_prefix(id, "r8-map-id-") && !mapping.id().empty())
      has_other_id |= !id.starts_with(mapping.id());
    const std::string_view original = mapping.original_type(call.type);
    if (original.empty() || !named.emplace(call.type, call.method).second) return;
    if (mapping.lists_method(call)) {
      ++listed;
    } else if (original != call.type && !call.method.starts_with('<')) {
      ++unlisted;
    }
  }

  // A mapping leaves out only the few methods that kept both their name and their lines.
  bool is_of_another_build() const { return has_other_id || 10 * unlisted > listed; }
};

std::map<std::string_view, Fit> fits_by_package(const Run& run, const R8Mapping& mapping) {
  std::map<std::string_view, Fit> fits;
  std::set<std::pair<ProcessId, StackId>> seen;
  const auto add_stack = [&](ProcessId process, StackId stack) {
    for (; stack != kNone && seen.emplace(process, stack).second; stack = run.profile.stacks[stack].caller) {
      if (const auto call = call_of(run, run.profile.stacks[stack]))
        fits[package_of(run, process)].add(*call, mapping);
    }
  };
  for (const StackSample& sample : run.profile.samples)
    add_stack(run.threads[sample.thread].process, sample.stack);
  for (const HeapSite& site : run.profile.heap_sites) add_stack(site.process, site.stack);
  std::vector<ProcessId> last_user(run.strings.size(), kNone);
  for (ProcessId process = 0; process < run.processes.size(); ++process) {
    for (const ThreadId thread : run.processes[process].threads) {
      for (const Slice& slice : run.threads[thread].slices) {
        if (std::exchange(last_user[slice.name], process) == process) continue;
        for (const Mention& mention : mentions_in_slice(run.strings[slice.name]))
          fits[package_of(run, process)].add(mention.call, mapping);
      }
    }
  }
  return fits;
}

// Short names such as a.b.c are in every app, so a class that kept its name says more than any count. A debug
// build's id often adds a word to the package of its classes.
bool is_package_of(std::string_view app, const R8Mapping& mapping) {
  const std::string_view shorter = app.substr(0, app.rfind('.'));
  return mapping.keeps_class_of(app) ||
         (std::ranges::count(shorter, '.') > 1 && mapping.keeps_class_of(shorter));
}

// Asks the mapping once for each call, since it reads a whole class to answer.
class StackRetracer {
 public:
  StackRetracer(Run& run, const R8Mapping& mapping) : run_(run), mapping_(mapping) {}

  void retrace(CallStack& nodes) {
    const CallStack obfuscated = std::exchange(nodes, {});
    for (std::size_t depth = 0; depth < obfuscated.size(); ++depth) {
      const StackNode& node = obfuscated[depth];
      // The callee only ever changes a line.
      const StackNode callee =
          node.line != 0 && depth + 1 < obfuscated.size() ? obfuscated[depth + 1] : StackNode();
      const auto [known, is_new] = known_.try_emplace(
          {node.function, node.library, node.file, node.line, callee.function, callee.line});
      if (is_new) known->second = calls_of(node, callee);
      if (known->second) {
        nodes.insert(nodes.end(), known->second->begin(), known->second->end());
      } else {
        nodes.push_back(node);
      }
    }
  }

 private:
  // Missing for code that the mapping does not list.
  std::optional<CallStack> calls_of(const StackNode& node, const StackNode& callee) {
    const std::optional<JavaCall> call = call_of(run_, node);
    if (!call || mapping_.original_type(call->type).empty()) return std::nullopt;
    const std::optional<JavaCall> next = call_of(run_, callee);
    const std::vector<JavaCall> calls = mapping_.retrace(*call, next ? &*next : nullptr);
    CallStack nodes;
    for (auto one = calls.rbegin(); one != calls.rend(); ++one) {
      nodes.push_back({.function = run_.strings.intern(fmt::format("{}.{}", one->type, one->method)),
                       .library = node.library,
                       .file = run_.strings.intern(one->file),
                       .line = one->line,
                       .inlined = one != calls.rbegin()});
    }
    return nodes;
  }

  Run& run_;
  const R8Mapping& mapping_;
  std::map<std::array<std::uint32_t, 6>, std::optional<CallStack>> known_;
};

std::string retraced_slice(std::string_view slice, const R8Mapping& mapping) {
  std::string text(slice);
  const std::vector<Mention> mentions = mentions_in_slice(slice);
  // From the back, so that the places of the others hold.
  for (auto mention = mentions.rbegin(); mention != mentions.rend(); ++mention) {
    const std::vector<JavaCall> calls = mapping.retrace(mention->call);
    if (calls.empty() || calls.front() == mention->call) continue;
    const JavaCall& call = calls.front();
    const auto replace = [&](std::string_view part, const std::string& by) {
      if (!part.empty()) text.replace(part.data() - slice.data(), part.size(), by);
    };
    // ART writes -1 for a line that it does not know.
    replace(mention->place, fmt::format("{}:{}", call.file, call.line != 0 ? std::int64_t{call.line} : -1));
    replace(mention->name, fmt::format("{}.{}", call.type, call.method));
  }
  return text;
}

void retrace_package(Run& run, const R8Mapping& mapping, std::string_view package) {
  StackRetracer stacks(run, mapping);
  rewrite_stacks(run, [&](ProcessId process, CallStack& nodes) {
    if (package_of(run, process) == package) stacks.retrace(nodes);
  });
  std::vector<StringId> renamed(run.strings.size(), kNone);
  for (Thread& thread : run.threads) {
    if (thread.process == kNone || package_of(run, thread.process) != package) continue;
    for (Slice& slice : thread.slices) {
      StringId& name = renamed[slice.name];
      if (name == kNone) name = run.strings.intern(retraced_slice(run.strings[slice.name], mapping));
      slice.name = name;
    }
  }
}

}  // namespace

void retrace(Run& run, const R8Mapping& mapping) {
  std::map<std::string_view, Fit> fits = fits_by_package(run, mapping);
  std::erase_if(fits, [](const auto& fit) { return fit.second.listed + fit.second.unlisted == 0; });
  // The app may be in the trace and name no method, while others do.
  for (ProcessId process = 0; process < run.processes.size(); ++process) {
    if (is_package_of(package_of(run, process), mapping)) fits[package_of(run, process)];
  }
  const auto best = std::ranges::max_element(fits, {}, [&](const auto& fit) {
    return std::pair(is_package_of(fit.first, mapping), fit.second.listed);
  });
  std::vector<Message>& remarks = run.capture.remarks;
  const Message app = best == fits.end() || best->first.empty() ? say("the app") : Message(best->first);
  if (best != fits.end() && best->second.is_of_another_build()) {
    remarks.push_back(
        say("--mapping was not used: it is of another build than the one of {} that ran.", app));
  } else if (best == fits.end() || best->second.listed == 0) {
    remarks.push_back(say("--mapping was not used: no stack or slice names a method that it lists."));
  } else {
    retrace_package(run, mapping, best->first);
    remarks.push_back(say("The names of {} are undone by --mapping.", app));
  }
}

}  // namespace frameowl
