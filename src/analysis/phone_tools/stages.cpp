#include "analysis/phone_tools/stages.h"

#include <algorithm>
#include <utility>

namespace frameowl::phone_tools {
namespace {

struct Stage {
  Cause cause;
  UiPhase phase;
  std::string_view form;
};

constexpr std::array<Stage, Stages::kCount> kStages = {{
    // Android calls it the unknown delay: the thread may have worked, been blocked, or had no CPU.
    {Cause::kUnknown, UiPhase::kOther, "stage-delay"},
    {Cause::kUiWork, UiPhase::kInput, "stage-input"},
    {Cause::kUiWork, UiPhase::kAnimation, "stage-animation"},
    {Cause::kUiWork, UiPhase::kLayout, "stage-layout"},
    {Cause::kUiWork, UiPhase::kDraw, "stage-draw"},
    {Cause::kRenderWork, UiPhase::kOther, "stage-handover"},
    {Cause::kTextureUpload, UiPhase::kOther, "stage-sync"},
    {Cause::kRenderWork, UiPhase::kOther, "stage-commands"},
    {Cause::kBufferWait, UiPhase::kOther, "stage-buffers"},
    {Cause::kGpu, UiPhase::kOther, "stage-gpu"},
}};

std::array<Nanos, Stages::kCount> lengths_of(const RenderedFrame& frame, const RenderedFrame* before) {
  std::array ends = {frame.input, frame.animation, frame.layout, frame.draw, frame.sync_queued,
                     frame.sync,  frame.commands,  frame.swap,   frame.swap, frame.completed};
  std::array<Nanos, Stages::kCount> lengths = {};
  Nanos start = frame.intended_vsync;
  for (std::size_t stage = 0; stage < ends.size(); ++stage) {
    // The UI thread is free once the frame before has been synced, and the render thread once it is swapped.
    Nanos from = start;
    if (before != nullptr && stage == 0) from = std::max(from, before->commands);
    if (before != nullptr && stage == 5)
      from = std::max(from, before->gpu_completed ? before->swap : before->completed);
    lengths[stage] = std::max<Nanos>(0, ends[stage] - from);
    start = std::max(start, ends[stage]);
  }
  auto& [wait, input, animation, layout, draw, handover, sync, commands, buffer, gpu] = lengths;
  buffer = std::min(commands, frame.dequeue_time.value_or(0));
  commands -= buffer;
  // Before Android 12 a frame is complete when the swap returns, and the GPU's time is not part of it.
  if (!frame.deadline) buffer += std::exchange(gpu, 0);
  return lengths;
}

// A window's first frame has no verdict, and often keeps the UI thread from starting the next.
void explain_delay(Interval delay, std::span<const RenderedFrame* const> unjudged,
                   std::array<Nanos, Stages::kCount>& lengths) {
  for (const RenderedFrame* const other : unjudged) {
    const std::array starts = {other->input, other->animation, other->layout, other->draw,
                               other->sync_queued};
    for (std::size_t stage = 1; stage < starts.size(); ++stage) {
      const Interval part = Interval{starts[stage - 1], starts[stage]}.clipped_to(delay);
      if (starts[stage - 1] <= 0 || part.empty()) continue;
      lengths[stage] += part.length();
      lengths[0] -= part.length();
      delay.start = part.end;
    }
  }
}

}  // namespace

Stages::Stages(std::span<const RenderedFrame* const> on_time) {
  std::array<std::vector<Nanos>, kCount> all;
  for (const RenderedFrame* const frame : on_time) {
    const auto lengths = lengths_of(*frame, nullptr);
    for (std::size_t stage = 0; stage < kCount; ++stage) all[stage].push_back(lengths[stage]);
  }
  for (std::size_t stage = 0; stage < kCount && !on_time.empty(); ++stage) {
    const auto middle = all[stage].begin() + std::ssize(on_time) / 2;
    std::ranges::nth_element(all[stage], middle);
    typical_[stage] = *middle;
  }
}

void Stages::add_losses(const RenderedFrame& late, const RenderedFrame* before,
                        std::span<const RenderedFrame* const> unjudged, Incident& incident) const {
  // Less than this is the noise of any frame.
  constexpr Nanos kLeastLoss = kMillisecond;
  auto lengths = lengths_of(late, before);
  if (lengths[0] > 0) explain_delay({late.input - lengths[0], late.input}, unjudged, lengths);
  for (std::size_t index = 0; index < kCount; ++index) {
    const Stage& stage = kStages[index];
    const Nanos lost = std::min(lengths[index] - typical_[index], kMaxTime - incident.lost);
    if (lost < kLeastLoss) continue;
    const Culprit culprit = {stage.cause, stage.phase, std::string(stage.form)};
    auto share = std::ranges::find(incident.breakdown, culprit, &Share::culprit);
    if (share == incident.breakdown.end()) share = incident.breakdown.insert(share, {culprit});
    share->lost += lost;
    incident.lost += lost;
  }
  if (incident.breakdown.empty()) incident.breakdown.push_back({{.form = "no-stage"}});
  if (incident.lost > 0)
    std::erase_if(incident.breakdown, [](const Share& share) { return share.lost == 0; });
  order_shares(incident.breakdown);
}

}  // namespace frameowl::phone_tools
