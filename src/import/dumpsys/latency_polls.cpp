#include "import/dumpsys/latency_polls.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"

namespace frameowl::dumpsys {
namespace {

struct Row {
  Nanos desired = 0;
  // Some poll shows it together with the frame before.
  bool follows = false;
  // A poll that starts with it was full, so earlier frames had been pushed out.
  bool starts_full_poll = false;
};

struct Layer {
  std::map<Nanos, Row> rows;
  Nanos period = 0;

  // How many of the poll's frames it has; empty if the poll is of another layer.
  std::optional<std::size_t> shared_with(const Latency& poll) const {
    std::size_t shared = 0;
    std::size_t strange = 0;
    for (const LatencyFrame& frame : poll.frames) {
      const auto next = rows.lower_bound(frame.present);
      if (next == rows.end()) continue;
      if (next->first == frame.present && next->second.desired == frame.desired) {
        ++shared;
      } else if (next->first == frame.present || next->second.follows) {
        ++strange;
      }
    }
    // A frame that was pending in one poll turns up between others in the next.
    return strange > shared ? std::nullopt : std::optional(shared);
  }

  void add(const Latency& poll) {
    if (poll.refresh_period > 0) period = poll.refresh_period;
    const Nanos first = std::ranges::min(poll.frames, {}, &LatencyFrame::present).present;
    for (const LatencyFrame& frame : poll.frames) {
      Row& row = rows[frame.present];
      row.desired = frame.desired;
      row.follows |= frame.present > first;
      row.starts_full_poll |= frame.present == first && poll.unused == 0 && poll.rows() >= kLatencyRows;
    }
  }
};

Layer& layer_for(const Latency& poll, std::vector<Layer>& layers) {
  Layer* best = nullptr;
  std::optional<std::size_t> most;
  for (Layer& layer : layers) {
    if (const auto shared = layer.shared_with(poll); shared > most) {
      best = &layer;
      most = shared;
    }
  }
  if (best != nullptr) return *best;
  if (layers.size() == kMaxLayers) {
    throw Error(Error::Kind::kInput, fmt::format("holds polls of more than {} layers", kMaxLayers),
                "Save the polls of each layer in a file of its own.");
  }
  return layers.emplace_back();
}

}  // namespace

Reported merge_polls(std::span<const Latency> polls) {
  std::vector<Layer> layers;
  for (const Latency& poll : polls) {
    if (!poll.frames.empty()) layer_for(poll, layers).add(poll);
  }
  Reported reported;
  for (const Layer& layer : layers) {
    ReportedSurface surface;
    if (layers.size() > 1) surface.name = fmt::format("Layer {}", reported.apps.size() + 1);
    if (layer.period > 0) surface.period = layer.period;
    for (const auto& [present, row] : layer.rows) {
      if (!surface.shown.empty() && !row.follows && row.starts_full_poll)
        reported.gaps.push_back({surface.shown.back().present, present});
      surface.shown.push_back({present, !row.follows});
    }
    reported.apps.push_back({surface.name, 0, {surface}});
  }
  return reported;
}

}  // namespace frameowl::dumpsys
