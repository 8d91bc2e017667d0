#include "import/xctrace/backtraces.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/text.h"

namespace frameowl::xctrace {
namespace {

// Instruments keeps 512 frames at most.
constexpr std::size_t kMaxCalls = 1024;

std::string_view text_in(const Value* value, std::string_view type) {
  const Value* const part = value != nullptr ? value->part(type) : nullptr;
  return part != nullptr ? part->text : std::string_view();
}

std::optional<std::uint64_t> address_in(std::string_view text) {
  return take_prefix(text, "0x") ? to_number<std::uint64_t>(text, 16) : std::nullopt;
}

bool is_of_the_system(std::string_view path) {
  for (const std::string_view start : {"/usr/", "/System/", "/Developer/", "/private/preboot/"}) {
    if (path.starts_with(start)) return true;
  }
  return path.empty() || contains(path, ".simruntime/") || contains(path, "DeviceSupport/");
}

}  // namespace

StackNode Backtraces::node_of(const Value& frame) {
  StringPool& strings = run_.strings;
  const Value* const binary = frame.part("binary");
  const std::string_view name = text_in(&frame, "name");
  StackNode node = {.function = strings.intern(name), .library = strings.intern(text_in(binary, "name"))};
  if (const Value* const source = frame.part("source")) {
    node.file = strings.intern(without_folders(text_in(source, "path")));
    node.line = to_number<std::uint32_t>(text_in(source, "line")).value_or(0);
  }
  std::vector<StringId>& own = run_.profile.own_libraries;
  constexpr std::size_t kMostOwnLibraries = 1000;
  if (!is_of_the_system(text_in(binary, "path")) && own.size() < kMostOwnLibraries &&
      std::ranges::count(own, node.library) == 0)
    own.push_back(node.library);

  const std::optional<std::uint64_t> loaded_at = address_in(text_in(binary, "load-addr"));
  const std::optional<std::uint64_t> address = address_in(text_in(&frame, "addr"));
  if (!loaded_at || address < loaded_at) return node;
  node.address = *address - *loaded_at;
  std::string uuid = lower_case(text_in(binary, "UUID"));
  std::erase(uuid, '-');
  node.build_id = strings.intern(uuid);
  // A function without a name is called by where it starts, which differs in each run.
  if (const std::optional<std::uint64_t> start = address_in(name); start >= loaded_at)
    node.function = strings.intern(fmt::format("{}+{:#x}", strings[node.library], *start - *loaded_at));
  return node;
}

void Backtraces::add_addresses(std::string_view addresses, std::string_view leaf_name) {
  for (const std::string_view word : words_of(addresses)) {
    const std::uint64_t address = to_number<std::uint64_t>(word).value_or(0);
    if (address == 0 || calls_.size() == kMaxCalls) continue;
    const bool is_named = calls_.empty() && !leaf_name.empty();
    calls_.push_back(
        {.function = run_.strings.intern(is_named ? std::string(leaf_name) : fmt::format("{:#x}", address))});
  }
}

void Backtraces::add_frames(const Row& row, const Value& backtrace) {
  for (const Value* const part : backtrace.parts) {
    if (calls_.size() == kMaxCalls) return;
    if (part->type == "text-addresses") {
      // As in "mach_msg2_trap ← (8 other frames)".
      add_addresses(part->text, backtrace.label.substr(0, backtrace.label.find(" ←")));
    } else if (part->type == "frame") {
      const std::uint32_t known = part->remembered(row, [&] {
        frames_.push_back(node_of(*part));
        return frames_.size() - 1;
      });
      calls_.push_back(frames_[known]);
      // A caller's address is that of the instruction after its call, which may be in the next line.
      if (calls_.size() > 1 && calls_.back().address > 0) --calls_.back().address;
    }
  }
}

StackId Backtraces::stack_of(const Row& row, const Value* backtrace) {
  if (backtrace != nullptr && backtrace->type == "tagged-backtrace" && backtrace->part("frame") == nullptr)
    backtrace = backtrace->part("backtrace");
  if (backtrace == nullptr || !backtrace->type.ends_with("backtrace")) return kNone;
  return backtrace->remembered(row, [&] {
    calls_.clear();
    add_frames(row, *backtrace);
    StackId stack = kNone;
    for (auto call = calls_.rbegin(); call != calls_.rend(); ++call) stack = table_.add(stack, *call);
    return stack;
  });
}

}  // namespace frameowl::xctrace
