#include "import/symbols/stack_table.h"

#include <cxxabi.h>

#include <algorithm>
#include <boost/algorithm/hex.hpp>
#include <boost/container_hash/hash.hpp>
#include <cstdlib>

namespace frameowl {

StackId StackTable::add(StackId caller, StackNode node) {
  node.caller = caller;
  const auto [found, is_new] = ids_.try_emplace(
      {caller, node.function, node.library, node.build_id, node.address, node.file, node.line, node.inlined},
      stacks_.size());
  if (is_new) stacks_.push_back(node);
  return found->second;
}

namespace {

std::string_view without_hash(std::string_view symbol) {
  constexpr std::size_t kHashDigits = 32;
  const std::size_t sign = symbol.find_last_not_of("0123456789abcdef");
  return sign + 1 + kHashDigits == symbol.size() && symbol[sign] == '$' ? symbol.substr(0, sign) : symbol;
}

}  // namespace

StringId FunctionNames::operator()(std::string_view symbol) {
  // The demangler's time and stack can grow much faster than its input.
  constexpr std::size_t kMaxMangledSize = 512;
  const StringId raw = strings_.intern(symbol);
  if (!symbol.starts_with("_Z") || symbol.size() > kMaxMangledSize) return raw;
  const auto [found, is_new] = demangled_.try_emplace(raw, raw);
  if (is_new) {
    // The compiler's own copies of a function end as in ".llvm.1234", which differs between builds.
    // Android's builds also add a dollar sign and a hash. A lambda's name has one too, as in "$_0".
    const std::string mangled(without_hash(symbol.substr(0, symbol.find('.'))));
    const std::unique_ptr<char, decltype(&std::free)> readable(
        abi::__cxa_demangle(mangled.c_str(), nullptr, nullptr, nullptr), std::free);
    if (readable) found->second = strings_.intern(readable.get());
  }
  return found->second;
}

void rewrite_stacks(Run& run, const std::function<void(ProcessId, CallStack&)>& change) {
  Profile& profile = run.profile;
  const std::vector<StackNode> old = std::exchange(profile.stacks, {});
  StackTable table(profile.stacks);
  boost::unordered_flat_map<std::pair<ProcessId, StackId>, StackId> done;
  CallStack calls;
  const auto rewritten = [&](ProcessId process, StackId stack) {
    const auto [found, is_new] = done.try_emplace({process, stack}, kNone);
    if (!is_new) return found->second;
    calls.clear();
    for (; stack != kNone; stack = old[stack].caller) calls.push_back(old[stack]);
    std::ranges::reverse(calls);
    change(process, calls);
    for (const StackNode& call : calls) found->second = table.add(found->second, call);
    return found->second;
  };
  for (std::vector<StackSample>* const samples : {&profile.samples, &profile.waits}) {
    for (StackSample& sample : *samples)
      sample.stack = rewritten(run.threads[sample.thread].process, sample.stack);
  }

  // Sites that differed only by what was rewritten are now one.
  boost::unordered_flat_map<std::pair<ProcessId, StackId>, std::size_t> places;
  for (const HeapSite& site : std::exchange(profile.heap_sites, {})) {
    const StackId stack = rewritten(site.process, site.stack);
    const auto [place, is_new] = places.try_emplace({site.process, stack}, profile.heap_sites.size());
    if (is_new) profile.heap_sites.push_back({site.process, stack});
    HeapSite& sum = profile.heap_sites[place->second];
    // Wraps instead of overflowing, as the numbers come from the file.
    for (const auto field :
         {&HeapSite::unreleased_bytes, &HeapSite::unreleased_count, &HeapSite::allocated_bytes})
      sum.*field = static_cast<std::int64_t>(static_cast<std::uint64_t>(sum.*field) + site.*field);
  }
}

void apply_source_lines(Run& run, const SourceLines& lines) {
  if (lines.empty()) return;
  rewrite_stacks(run, [&](ProcessId, CallStack& calls) {
    for (const StackNode& call : std::exchange(calls, {})) {
      const auto found = lines.find({call.build_id, call.address});
      // Instruments has put in the inlined functions of a call that it has a line for.
      if (found == lines.end() || found->second.empty() || (run.capture.is_apple && call.line != 0)) {
        calls.push_back(call);
        continue;
      }
      for (auto line = found->second.rbegin(); line != found->second.rend(); ++line) {
        calls.push_back({.function = line->function,
                         .library = call.library,
                         .file = line->file,
                         .line = line->line,
                         .inlined = line != found->second.rbegin()});
      }
      // Instruments spells Swift's names in full, which LLVM cannot.
      if (run.capture.is_apple && call.function != 0 &&
          run.strings[call.function].find("+0x") == std::string_view::npos)
        calls[calls.size() - found->second.size()].function = call.function;
    }
  });
}

std::string to_hex(std::string_view bytes) { return boost::algorithm::hex_lower(std::string(bytes)); }

}  // namespace frameowl
