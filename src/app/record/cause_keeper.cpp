#include "app/record/cause_keeper.h"

#include <algorithm>
#include <utility>

#include "analysis/recording/attachments.h"
#include "analysis/result/incident_json.h"
#include "import/symbols/symbols.h"
#include "model/live/traced_time.h"

namespace frameowl::recorder {
namespace {

// Time without incidents is saved this often.
constexpr Nanos kQuietSavePeriod = 3 * kSecond;

}  // namespace

CauseKeeper::CauseKeeper(AnalysisOptions options, Nanos start, Outputs outputs)
    : start_(start), outputs_(std::move(outputs)), finder_(std::move(options)) {}

void CauseKeeper::follow(devices::TraceSource& source) {
  const auto save_rest = [this] {
    save_searched();
    save_excerpts();
  };
  outputs_.attach(attachment_of(TracedTime()), {});
  try {
    while (std::optional<Stretch> stretch = source.next(finder_.keep_from())) take(std::move(*stretch));
  } catch (...) {
    save_rest();
    throw;
  }
  save_rest();
}

void CauseKeeper::conclude(Nanos end) {
  std::vector<Interval> gaps;
  if (!before_search_.empty()) gaps.push_back(before_search_);
  const Interval rest = {searched_until_ ? unsaved_.end : 0, end};
  if (rest.length() > (searched_until_ ? kLongestTraceTail : 0)) gaps.push_back(rest);
  if (gaps.empty()) return;
  for (const Interval gap : gaps) ranker_.add_gap(gap);
  outputs_.tell({.gaps = std::move(gaps), .ranking = ranker_.ranking()});
}

// Only the time before the trace began is no gap.
void CauseKeeper::note_beginning(Nanos time) {
  if (std::exchange(has_begun_, true) || time <= 0 || time > kLongestLeadIn) return;
  unsaved_ = {time, time};
  outputs_.attach(attachment_of(TracedTime{unsaved_}), {});
}

// Its sources begin within moments of each other.
void CauseKeeper::excuse_ragged_start(Nanos searched_from) {
  constexpr Nanos kLongest = 20 * kMillisecond;
  if (searched_from <= unsaved_.end || searched_from > unsaved_.end + kLongest) return;
  has_begun_ = false;
  note_beginning(searched_from);
}

void CauseKeeper::take(Stretch stretch) {
  name_code(stretch.run, Build::kUnderTest);
  IncidentFinder::Found found = finder_.take(stretch);
  const Nanos offset = stretch.offset - start_;
  AttachedTrace fresh = {.incidents = std::move(found.incidents), .offset = offset};
  // The trace begins before the recording, and ends after it.
  limit_to_recording(fresh, outputs_.end());
  CauseNews news;
  if (!fresh.incidents.empty()) {
    outputs_.attach({.time = *fresh.time_of(fresh.incidents.front()),
                     .kind = kIncidentsAttachment,
                     .description = describe_attached(fresh)},
                    {});
    for (const Incident& incident : fresh.incidents) {
      ranker_.add(incident);
      news.incidents.push_back(on_recording_clock(incident, fresh));
    }
  }
  if (!stretch.whole.empty()) note_beginning(stretch.whole.start + offset);
  if (!searched_until_ && !found.searched.empty())
    excuse_ragged_start(found.searched.parts()[0].start + offset);
  if (!found.searched.empty() && found.has_frames == unsaved_lacks_frames_) {
    save_searched();
    unsaved_lacks_frames_ = !found.has_frames;
  }
  news.gaps = note_searched(found.searched, offset);
  if (!news.incidents.empty() || unsaved_.length() >= kQuietSavePeriod) save_searched();
  if (!news.incidents.empty() || !news.gaps.empty()) {
    news.ranking = ranker_.ranking();
    outputs_.tell(std::move(news));
  }
  excerpts_.offer(stretch, fresh.incidents, offset);
  if (unsaved_.end < excerpts_due_) return;
  excerpts_due_ = unsaved_.end + kExcerptPeriod;
  save_excerpts();
}

// Returns the gaps before it.
std::vector<Interval> CauseKeeper::note_searched(const IntervalSet& searched, Nanos offset) {
  std::vector<Interval> gaps;
  for (const Interval part : searched.parts()) {
    const Interval span = Interval{part.start + offset, part.end + offset}.clipped_to({0, outputs_.end()});
    if (span.empty()) continue;
    // The two clocks drift apart, which is no gap.
    if (searched_until_ != part.start && span.start > unsaved_.end) {
      save_searched();
      const Interval gap = {unsaved_.end, span.start};
      if (searched_until_) {
        ranker_.add_gap(gaps.emplace_back(gap));
      } else {
        before_search_ = gap;
      }
      unsaved_.start = span.start;
    }
    unsaved_.end = std::max(unsaved_.end, span.end);
    searched_until_ = part.end;
  }
  return gaps;
}

void CauseKeeper::save_searched() {
  if (unsaved_.empty()) return;
  TracedTime traced = {.span = std::exchange(unsaved_, {unsaved_.end, unsaved_.end}),
                       .lacks_frames = unsaved_lacks_frames_};
  const std::vector<Cause> unchecked = finder_.unchecked_causes();
  traced.unchecked_causes.reserve(unchecked.size());
  for (const Cause cause : unchecked) traced.unchecked_causes.emplace_back(info_of(cause).id);
  outputs_.attach(attachment_of(traced), {});
}

void CauseKeeper::save_excerpts() {
  for (Excerpts::Excerpt& excerpt : excerpts_.take()) {
    outputs_.attach({.time = std::min(excerpt.found.time, outputs_.end()),
                     .kind = Attachment::kTrace,
                     .description = describe_attached(excerpt.found)},
                    std::move(excerpt.bytes));
  }
}

}  // namespace frameowl::recorder
