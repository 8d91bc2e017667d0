#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analysis/result/cause.h"
#include "model/run.h"

namespace frameowl {

// What a slice's name says about the work inside it.
enum class SliceRole : std::uint8_t {
  kOther,
  kDoFrame,
  kResync,
  kDrawFrame,
  kSwap,
  kQueueBuffer,
  kDequeueBuffer,
  kRenderWait,
  // Three waits for the GPU: on the thread that times it, for a fence, and any other.
  kGpuCompletion,
  kFenceWait,
  kGpuWait,
  kLock,
  kGc,
  // The runtime has stopped all other threads of the process.
  kSuspendAll,
  kCodeLoading,
  kReclaim,
  kBinder,
  kComposable,
  kLaunch,
  kInput,
  kKill,
  // An engine's two steps of a frame, its wait for its own frame cap, and one stage's wait for another.
  kBuild,
  kRaster,
  kFrameCap,
  kStageWait,
};

struct SliceMeaning {
  // The name without its ids, so that the same work has the same label each time.
  StringId label = 0;
  SliceRole role = SliceRole::kOther;
  UiPhase phase = UiPhase::kOther;
  // The framework's outer steps, which hold nearly everything and so explain little.
  bool is_scaffolding = false;
  // Not known to be the framework's, so one of the app's own sections.
  bool is_own = false;
  // Of the time inside it, where the name tells.
  Cause cause = Cause::kUnknown;
  // A bit for the engine that writes it, by its place in the catalog.
  std::uint16_t engines = 0;

  // Then only the time that the thread waits has that cause.
  bool names_a_wait() const {
    return role == SliceRole::kLock || role == SliceRole::kDequeueBuffer || cause == Cause::kGpu;
  }
};

// The meaning of every string of a trace as a slice's name.
class SliceNames {
 public:
  explicit SliceNames(const StringPool& strings, unsigned threads = 1);

  const SliceMeaning& operator[](const Slice& slice) const { return meanings_[slice.name]; }
  const SliceMeaning& of(StringId name) const { return meanings_[name]; }
  std::string_view text_of(StringId label) const { return labels_[label]; }
  // Whether any string has that role.
  bool has(SliceRole role) const { return (roles_ >> static_cast<unsigned>(role) & 1U) != 0; }

 private:
  std::vector<SliceMeaning> meanings_;
  StringPool labels_;
  std::uint32_t roles_ = 0;
};

// A thread's name as "pool-3-thread-12" shares it with its siblings. Flutter's "1.ui" is known by that name.
std::string without_numbers(std::string_view name);

// The first whole number in `text`, as in "DrawFrames 1234". Missing if there is none, or it is negative.
std::optional<std::int64_t> first_number(std::string_view text);

}  // namespace frameowl
