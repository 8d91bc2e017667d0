#include "views/html/timelines.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "views/html/excerpt.h"

namespace frameowl::html {
namespace {

constexpr std::size_t kLeadingCulprits = 10;
constexpr std::size_t kMostDetail = 20'000;
constexpr std::size_t kLeastDetail = 400;
constexpr std::size_t kBytesPerDetail = 30;
constexpr Nanos kLeastMargin = 2 * kMillisecond;
constexpr std::int64_t kFoldedState = 0;

// First the example that each leading culprit opens, then the app under test, then the other apps.
std::vector<const Incident*> by_priority(const Analysis& analysis) {
  struct Ranked {
    int tier = 0;
    const Incident* incident = nullptr;
  };
  std::vector<Ranked> ranked;
  for (const App& app : analysis.apps) {
    const std::size_t first = ranked.size();
    const bool under_test = &app == &analysis.apps.front();
    for (const Incident& incident : app.incidents) ranked.push_back({under_test ? 2 : 3, &incident});
    for (std::size_t i = 0; i < std::min(kLeadingCulprits, app.culprits.size()); ++i) {
      const auto& examples = app.culprits[i].incidents;
      if (!examples.empty()) ranked[first + examples.front()].tier = under_test ? 0 : 1;
    }
  }
  std::ranges::sort(ranked, {}, [](const Ranked& r) {
    return std::tuple(r.tier, -r.incident->lost, r.incident->span.start);
  });
  std::vector<const Incident*> incidents(ranked.size());
  std::ranges::transform(ranked, incidents.begin(), &Ranked::incident);
  return incidents;
}

ExcerptRequest request_for(const Incident& incident, Interval trace_span, std::size_t detail) {
  ExcerptRequest request{.threads = incident.threads, .detail = detail};
  const auto add_thread = [&](ThreadId thread) {
    if (thread != kNone && std::ranges::count(request.threads, thread) == 0)
      request.threads.push_back(thread);
  };
  add_thread(incident.top().counterpart);
  Interval span = incident.span;
  for (const Share& share : incident.breakdown) {
    const Work& work = share.evidence;
    if (!work.span.empty()) span = {std::min(span.start, work.span.start), std::max(span.end, work.span.end)};
    request.evidence.push_back(work);
    add_thread(work.thread);
  }
  span = span.clipped_to(trace_span);
  const Nanos margin = std::max(kLeastMargin, span.length() / 16);
  request.window = Interval{span.start - margin, span.end + margin}.clipped_to(trace_span);
  return request;
}

// Writes rows of integers end to end, since there can be a million of them.
class ExcerptWriter {
 public:
  ExcerptWriter(const Excerpt& excerpt, Tables& tables) : excerpt_(excerpt), tables_(tables) {}

  std::string json() {
    std::vector<std::string> tracks;
    std::vector<std::string> clocks;
    std::ranges::transform(excerpt_.tracks, back_inserter(tracks), [&](auto& t) { return track_json(t); });
    std::ranges::transform(excerpt_.clocks, back_inserter(clocks), [&](auto& c) { return clock_json(c); });
    return fmt::format(R"({{"start":{},"end":{},"foldedUpTo":{},"tracks":[{}],"clocks":[{}]}})",
                       tables_.offset(excerpt_.window.start), tables_.offset(excerpt_.window.end),
                       (excerpt_.folded_up_to + kMicrosecond - 1) / kMicrosecond, fmt::join(tracks, ","),
                       fmt::join(clocks, ","));
  }

 private:
  std::int64_t at(Nanos time) const { return tables_.offset(time) - tables_.offset(excerpt_.window.start); }
  std::int64_t length(Interval span) const {
    return span.end == kUnfinished ? -1 : at(span.end) - at(span.start);
  }
  StringId name(StringId id) { return tables_.text(tables_.trace().strings[id]); }

  std::int64_t detail_of(const StateChange& change) {
    switch (change.state) {
      case ThreadState::kRunning: return change.cpu;
      case ThreadState::kRunnable: return tables_.thread(change.detail);
      case ThreadState::kBlocked: return change.detail == kNone ? 0 : name(change.detail);
      default: return 0;
    }
  }

  std::string track_json(const Excerpt::Track& track) {
    std::vector<std::int64_t> slices;
    for (const Excerpt::Box& box : track.boxes) {
      const std::int64_t label = box.count > 1 ? -std::int64_t{box.count} : name(box.name);
      slices.insert(slices.end(), {at(box.span.start), length(box.span), box.depth, label});
    }
    std::vector<std::int64_t> states;
    for (const auto& [change, end, count] : track.states) {
      states.insert(states.end(), {at(change.start), length({change.start, end})});
      if (count > 1) {
        states.insert(states.end(), {kFoldedState, 0, count});
      } else {
        states.insert(states.end(),
                      {static_cast<std::int64_t>(change.state), change.flags, detail_of(change)});
      }
    }
    return fmt::format(R"({{"thread":{},"slices":[{}],"states":[{}]}})", tables_.thread(track.thread),
                       fmt::join(slices, ","), fmt::join(states, ","));
  }

  std::string clock_json(const Excerpt::Clock& clock) const {
    const auto mhz = [](double khz) -> std::int64_t { return std::llround(khz / 1000); };
    std::vector<std::int64_t> steps;
    for (const Excerpt::Step& step : clock.steps) {
      steps.insert(steps.end(), {at(step.start), mhz(step.low_khz), mhz(step.high_khz)});
    }
    return fmt::format(R"({{"cpus":[{}],"maxMhz":{},"steps":[{}]}})", fmt::join(clock.cpus, ","),
                       clock.max_khz == 0 ? "null" : fmt::to_string(mhz(clock.max_khz)),
                       fmt::join(steps, ","));
  }

  const Excerpt& excerpt_;
  Tables& tables_;
};

}  // namespace

Timelines write_timelines(const Analysis& analysis, std::size_t bytes, Tables& tables) {
  const std::vector<const Incident*> incidents = by_priority(analysis);
  const std::size_t texts_before = tables.text_bytes();
  Timelines timelines{.json = "["};
  for (std::size_t rank = 0; rank < incidents.size(); ++rank) {
    const std::size_t used = timelines.json.size() + tables.text_bytes() - texts_before;
    if (used >= bytes) break;
    const std::size_t even_share = (bytes - used) / (incidents.size() - rank) / kBytesPerDetail;
    const std::size_t detail =
        std::clamp(std::max(even_share, kMostDetail / (rank + 1)), kLeastDetail, kMostDetail);
    const Trace& trace = tables.trace();
    const Excerpt excerpt = cut_excerpt(trace, request_for(*incidents[rank], trace.span, detail));
    if (rank > 0) timelines.json += ',';
    timelines.json += ExcerptWriter(excerpt, tables).json();
    timelines.index[incidents[rank]] = rank;
  }
  timelines.json += ']';
  return timelines;
}

}  // namespace frameowl::html
