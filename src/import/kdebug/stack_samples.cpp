#include <algorithm>
#include <map>

#include "import/kdebug/parts.h"

namespace frameowl::kdebug {
namespace {

constexpr std::size_t kDeepestStack = 512;

// The phone gives no sizes, so an address belongs to the last image that begins before it, if that is near.
class StackNodes {
 public:
  StackNodes(const Capture& capture, Run& run) : run_(run) {
    constexpr std::uint64_t kLargestImage = std::uint64_t{1} << 30;
    constexpr std::uint64_t kLargestCache = std::uint64_t{8} << 30;
    std::vector<Image> images = capture.images;
    std::ranges::sort(images, {}, &Image::base);
    const auto program = capture.process_names.find(capture.pid);
    for (const Image& image : images) {
      if (capture.shared_cache && image.base >= capture.shared_cache->base) break;
      // The program is loaded first, and its libraries have no names here.
      const bool is_program = places_.empty() && program != capture.process_names.end();
      const StringId name = run.strings.intern(is_program ? program->second : image.uuid);
      places_[image.base] = {name, run.strings.intern(image.uuid), kLargestImage};
      run.profile.own_libraries.push_back(name);
    }
    if (capture.shared_cache) {
      places_[capture.shared_cache->base] = {run.strings.intern("dyld_shared_cache"),
                                             run.strings.intern(capture.shared_cache->uuid), kLargestCache};
    }
  }

  // The innermost first.
  StackId add(const std::vector<std::uint64_t>& addresses) {
    StackId stack = kNone;
    for (std::size_t i = addresses.size(); i-- > 0;) {
      // A return address may lie in the next line, or past the end of its function.
      if (addresses[i] != 0) stack = node(stack, addresses[i] - (i > 0 ? 1 : 0));
    }
    return stack;
  }

 private:
  struct Place {
    StringId library = 0;
    StringId build_id = 0;
    std::uint64_t size = 0;
  };

  StackId node(StackId caller, std::uint64_t address) {
    const auto [found, is_new] = nodes_.try_emplace({caller, address}, run_.profile.stacks.size());
    if (!is_new) return found->second;
    StackNode& made = run_.profile.stacks.emplace_back(StackNode{.caller = caller, .address = address});
    if (const auto after = places_.upper_bound(address); after != places_.begin()) {
      const auto& [base, place] = *std::prev(after);
      if (address - base < place.size)
        made = {.caller = caller,
                .library = place.library,
                .build_id = place.build_id,
                .address = address - base};
    }
    return found->second;
  }

  Run& run_;
  std::map<std::uint64_t, Place> places_;
  std::map<std::pair<StackId, std::uint64_t>, StackId> nodes_;
};

struct OpenSample {
  Nanos time = 0;
  std::uint64_t thread = 0;
  std::size_t depth = 0;
  std::vector<std::uint64_t> addresses;
};

}  // namespace

void add_stacks(const Capture& capture, const std::vector<Timed>& records, ThreadIndex& threads, Run& run) {
  constexpr std::uint64_t kValid = 1;
  StackNodes nodes(capture, run);
  std::map<std::uint64_t, OpenSample> open;
  for (const auto& [time, record] : records) {
    if (record->event() == kEventsLost) open.clear();
    if (record->event() == kSample && record->begins()) open[record->thread] = {time, record->thread};
    if (record->id >> 24 != kSample >> 24) continue;
    const auto found = open.find(record->thread);
    if (found == open.end()) continue;
    OpenSample& sample = found->second;
    if (record->event() == kSampledThread) {
      sample.thread = record->arguments[1];
    } else if (record->event() == kStackHeader && (record->arguments[0] & kValid) != 0) {
      sample.depth = std::min<std::uint64_t>(record->arguments[1], kDeepestStack);
    } else if (record->event() == kStackFrames) {
      const std::size_t count =
          std::min(record->arguments.size(), sample.depth - std::min(sample.depth, sample.addresses.size()));
      sample.addresses.insert(sample.addresses.end(), record->arguments.begin(),
                              record->arguments.begin() + count);
    } else if (record->event() == kSample && record->ends()) {
      StackSample made = {sample.time, threads[sample.thread], nodes.add(sample.addresses)};
      made.weight = capture.sample_period;
      if (made.thread != kNone && made.stack != kNone) run.profile.samples.push_back(made);
      open.erase(found);
    }
  }
  run.profile.weight_unit = "ns";
  std::ranges::stable_sort(run.profile.samples, {}, &StackSample::time);
}

}  // namespace frameowl::kdebug
