#include "import/dumpsys/latency_polls.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/error.h"

namespace frameowl::dumpsys {
namespace {

// A loop of polls is stopped a moment after its test, so a few may show the same.
constexpr std::size_t kStillPolls = 4;

// No phone refreshes at 200 Hz. A shorter first line is the tick of a panel with adaptive refresh.
constexpr Nanos kShortestRefresh = 5 * kMillisecond;

struct Row {
  Nanos desired = 0;
  // Some poll shows it together with the frame before.
  bool follows = false;
  // The line of a damaged or blank row before it, or 0.
  std::uint64_t damaged_line = 0;
  // The polls that showed nothing after it.
  std::size_t ended_polls = 0;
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
    ++rows[std::ranges::max(poll.frames, {}, &LatencyFrame::present).present].ended_polls;
    std::map<std::size_t, std::uint64_t> holes;
    for (const auto* some : {&poll.damaged, &poll.blanks}) {
      for (const Latency::Damage& hole : *some) holes.try_emplace(hole.after, hole.line);
    }
    for (std::size_t index = 0; index < poll.frames.size(); ++index) {
      const LatencyFrame& frame = poll.frames[index];
      Row& row = rows[frame.present];
      row.desired = frame.desired;
      if (const auto hole = holes.find(index); hole != holes.end()) {
        row.damaged_line = hole->second;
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

// Those after the last poll with a frame: without rows the layer was gone, and with blank ones it was cleared
// and showed nothing since. For earlier ones, the next poll tells whether frames were lost.
void add_last_polls(std::span<const Latency> polls, Layer& latest, Run& run) {
  std::size_t end = polls.size();
  while (end > 0 && polls[end - 1].frames.empty()) --end;
  for (const Latency& poll : polls.subspan(end)) {
    if (poll.rows() > 0) {
      ++latest.rows.rbegin()->second.ended_polls;
    } else {
      run.capture.losses.push_back({.kind = Loss::Kind::kFailedPoll, .count = 1, .line = poll.line});
    }
  }
}

}  // namespace

std::optional<Nanos> add_polls(std::span<const Latency> polls, Run& run) {
  std::vector<Layer> layers;
  std::map<std::uint64_t, std::optional<Interval>> damage_by_line;
  Layer* latest = nullptr;
  for (const Latency& poll : polls) {
    if (!poll.frames.empty()) {
      latest = &layer_for(poll, layers);
      latest->add(poll);
    }
    for (const Latency::Damage& damage : poll.damaged) damage_by_line[damage.line];
  }
  if (latest != nullptr) add_last_polls(polls, *latest, run);
  std::optional<Nanos> still_from;
  for (const Layer& layer : layers) {
    if (const auto& [time, last] = *layer.rows.rbegin(); last.ended_polls >= kStillPolls)
      still_from = std::min(time, still_from.value_or(time));
    const auto process = static_cast<ProcessId>(run.processes.size());
    Surface& surface = run.surfaces.emplace_back(Surface{process});
    if (layers.size() > 1) surface.name = run.strings.intern(fmt::format("Layer {}", process + 1));
    run.processes.push_back({.name = surface.name});
    if (layer.period >= kShortestRefresh) surface.period = layer.period;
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
  return still_from;
}

}  // namespace frameowl::dumpsys
