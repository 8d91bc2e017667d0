#include "app/record/excerpts.h"

#include <algorithm>
#include <utility>

#include "analysis/recording/attachments.h"

namespace frameowl::recorder {
namespace {

// A few frames on each side.
constexpr Nanos kExcerptMargin = 150 * kMillisecond;

}  // namespace

void Excerpts::offer(const Stretch& stretch, const std::vector<Incident>& incidents, Nanos offset) {
  if (!stretch.excerpt) return;
  std::vector<const Incident*> worst_first(incidents.size());
  std::ranges::transform(incidents, worst_first.begin(), [](const Incident& one) { return &one; });
  std::ranges::stable_sort(worst_first, std::greater(), &Incident::lost);
  for (const Incident* incident : worst_first) {
    const auto holder = std::ranges::find_if(kept_, [&](const Excerpt& excerpt) {
      return excerpt.span.start <= incident->span.start && incident->span.end <= excerpt.span.end &&
             excerpt.worst() >= incident->lost;
    });
    if (holder != kept_.end()) {
      holder->found.incidents.push_back(*incident);
    } else if (incident->lost > turned_away_) {
      cut(stretch, *incident, offset);
    }
  }
}

void Excerpts::cut(const Stretch& stretch, const Incident& incident, Nanos offset) {
  const Interval span = {incident.span.start - kExcerptMargin, incident.span.end + kExcerptMargin};
  Excerpt excerpt = {{.time = std::max<Nanos>(incident.span.end + offset, 0),
                      .trigger = {kWorstTrigger},
                      .incidents = {incident},
                      .offset = offset,
                      .subject = 0},
                     span,
                     stretch.excerpt(span)};
  if (excerpt.bytes.empty() || excerpt.bytes.size() > most_bytes_) return;
  excerpt.bytes.shrink_to_fit();
  bytes_ += excerpt.bytes.size();
  const auto place = std::ranges::upper_bound(kept_, incident.lost, std::greater(), &Excerpt::worst);
  kept_.insert(place, std::move(excerpt));
  for (; bytes_ > most_bytes_; kept_.pop_back()) {
    bytes_ -= kept_.back().bytes.size();
    turned_away_ = kept_.back().worst();
  }
}

std::vector<Excerpts::Excerpt> Excerpts::take() {
  for (Excerpt& excerpt : kept_) {
    AttachedTrace& found = excerpt.found;
    const auto start_of = [](const Incident& incident) { return incident.span.start; };
    const Nanos subject = start_of(found.incidents[0]);
    std::ranges::stable_sort(found.incidents, {}, start_of);
    found.subject = std::ranges::find(found.incidents, subject, start_of) - found.incidents.begin();
  }
  std::ranges::sort(kept_, {}, [](const Excerpt& excerpt) { return excerpt.found.time; });
  bytes_ = 0;
  turned_away_ = -1;
  return std::exchange(kept_, {});
}

}  // namespace frameowl::recorder
