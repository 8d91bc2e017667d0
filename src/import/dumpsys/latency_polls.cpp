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
  // The line of a damaged row before it, or 0.
  std::uint64_t damaged_line = 0;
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
    auto damage = poll.damaged.begin();
    for (std::size_t index = 0; index < poll.frames.size(); ++index) {
      const LatencyFrame& frame = poll.frames[index];
      Row& row = rows[frame.present];
      row.desired = frame.desired;
      while (damage != poll.damaged.end() && damage->after < index) ++damage;
      if (damage != poll.damaged.end() && damage->after == index) {
        row.damaged_line = damage->line;
      } else {
        row.follows |= frame.present > first;
      }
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
    throw Error(Error::Kind::kInput, say("holds polls of more than {} layers", kMaxLayers),
                say("Save the polls of each layer in a file of its own."));
  }
  return layers.emplace_back();
}

}  // namespace

void add_polls(std::span<const Latency> polls, Run& run) {
  std::vector<Layer> layers;
  std::map<std::uint64_t, std::optional<Interval>> damage_by_line;
  for (const Latency& poll : polls) {
    if (!poll.frames.empty()) layer_for(poll, layers).add(poll);
    for (const Latency::Damage& damage : poll.damaged) damage_by_line[damage.line];
  }
  for (const Layer& layer : layers) {
    const auto process = static_cast<ProcessId>(run.processes.size());
    Surface& surface = run.surfaces.emplace_back(Surface{process});
    if (layers.size() > 1) surface.name = run.strings.intern(fmt::format("Layer {}", process + 1));
    run.processes.push_back({.name = surface.name});
    if (layer.period > 0) surface.period = layer.period;
    for (const auto& [time, row] : layer.rows) {
      const Interval since = {surface.presents.empty() ? time : surface.presents.back().time, time};
      surface.presents.push_back({time, row.follows ? std::optional(since.length()) : std::nullopt});
      if (row.follows || since.empty()) continue;
      if (row.damaged_line != 0) {
        damage_by_line[row.damaged_line] = since;
      } else {
        run.capture.losses.push_back({Loss::Kind::kPollsApart, 1, since});
      }
    }
  }
  for (const auto& [line, window] : damage_by_line)
    run.capture.losses.push_back(
        {.kind = Loss::Kind::kDamagedData, .count = 1, .window = window, .line = line});
}

}  // namespace frameowl::dumpsys
