#include "output/html/timelines.h"

#include <algorithm>
#include <tuple>

#include "output/html/excerpt_json.h"

namespace frameowl::html {
namespace {

constexpr std::size_t kLeadingCulprits = 10;
constexpr std::size_t kMostDetail = 20'000;
constexpr std::size_t kLeastDetail = 400;
constexpr std::size_t kBytesPerDetail = 30;
constexpr Nanos kLeastMargin = 2 * kMillisecond;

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
  ExcerptRequest request{.detail = detail};
  const auto add_thread = [&](ThreadId thread) {
    if (thread != kNone && std::ranges::count(request.threads, thread) == 0)
      request.threads.push_back(thread);
  };
  for (const NamedThread& thread : incident.threads) add_thread(thread.id);
  add_thread(incident.top().counterpart.id);
  Interval span = incident.span;
  for (const Share& share : incident.breakdown) {
    const Work work = {share.thread.id, share.evidence};
    if (!work.span.empty()) span = {std::min(span.start, work.span.start), std::max(span.end, work.span.end)};
    request.evidence.push_back(work);
    add_thread(work.thread);
  }
  span = span.clipped_to(trace_span);
  const Nanos margin = std::max(kLeastMargin, span.length() / 16);
  request.window = Interval{span.start - margin, span.end + margin}.clipped_to(trace_span);
  return request;
}

}  // namespace

Timelines write_timelines(const Analysis& analysis, std::size_t bytes, Tables& tables) {
  const std::vector<const Incident*> incidents = by_priority(analysis);
  const std::size_t texts_before = tables.text_bytes();
  Timelines timelines;
  for (std::size_t rank = 0; rank < incidents.size(); ++rank) {
    const std::size_t used = timelines.json.text().size() + tables.text_bytes() - texts_before;
    if (used >= bytes) break;
    const std::size_t even_share = (bytes - used) / (incidents.size() - rank) / kBytesPerDetail;
    const std::size_t detail =
        std::clamp(std::max(even_share, kMostDetail / (rank + 1)), kLeastDetail, kMostDetail);
    const Run& trace = tables.run();
    const Excerpt excerpt = cut_excerpt(trace, request_for(*incidents[rank], trace.span, detail));
    timelines.json.push(excerpt_json(excerpt, tables));
    timelines.index[incidents[rank]] = rank;
  }
  return timelines;
}

}  // namespace frameowl::html
