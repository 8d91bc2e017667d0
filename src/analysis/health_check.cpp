#include "analysis/health_check.h"

#include <algorithm>
#include <map>

#include "analysis/problems.h"
#include "analysis/recording/live_problems.h"
#include "analysis/recording/stillness.h"
#include "catalog/recalled.h"

namespace frameowl {
namespace {

// All that one reason kept from being seen in the window.
struct Unseen {
  IntervalSet time;
  std::vector<Source> sources;
};

// All losses of one kind and buffer.
struct LossTotal {
  std::uint64_t count = 0;
  std::optional<Nanos> first;
  std::uint64_t line = 0;
};

std::map<std::string_view, Unseen> unseen_by_reason(const Health& health) {
  std::map<std::string_view, Unseen> by_reason;
  for (const auto& [source, coverage] : health.coverage) {
    // Series are counted in whole seconds, so frames tell better how long a gap was.
    const auto add = [&, missed_by = source](const Gap& gap) {
      Unseen& unseen = by_reason[gap.reason];
      if (std::ranges::count(unseen.sources, missed_by) == 0) unseen.sources.push_back(missed_by);
      if (missed_by != Source::kSeries || unseen.sources.size() == 1) unseen.time.add(gap.span);
    };
    std::ranges::for_each(coverage.unseen, add);
    std::ranges::for_each(coverage.doubtful, add);
  }
  return by_reason;
}

Message buffer_text(const Capture& capture, std::optional<std::uint32_t> buffer) {
  if (!buffer || *buffer >= capture.buffers.size()) return say("A central buffer");
  return say("Central buffer {} ({} KB)", *buffer, capture.buffers[*buffer].size_bytes / 1024);
}

// The catalog's README lists the values that these words may use.
Problem describe_gap(const Run& run, std::string_view kind, const Unseen& unseen, const LossTotal& total = {},
                     std::optional<std::uint32_t> buffer = {}) {
  const catalog::Entry* const known = problem_table().find(kind);
  const catalog::Entry& entry = known != nullptr ? *known : problem_table().at("unobserved");
  const std::string own_key = "text." + run.capture.format;
  const Message where = total.line > 0 ? say(", first in line {}", total.line)
                        : total.first  ? say(", first at {:.3f} s", to_seconds(*total.first - run.span.start))
                                       : Message();
  const Message words = entry.words(
      entry.text(own_key).empty() ? "text" : own_key, total.count, where, buffer_text(run.capture, buffer),
      unseen.time.empty() ? Message() : how_often(unseen.time.parts(), run.span.start),
      to_seconds(run.capture.live ? run.capture.live->duration : run.span.length()),
      to_seconds(run.capture.live ? run.capture.live->planned_duration : 0),
      total.count > 0 ? say_count(total.count, "{} event", "{} events") : say("events"),
      say_count(total.count, "{} row", "{} rows"));
  return {std::string(kind), words, !unseen.sources.empty(), unseen.sources};
}

void add_failures(const Capture& capture, Health& health) {
  const auto add = [&](const std::vector<std::string>& failures) {
    for (const std::string& failure : failures)
      health.problems.push_back(fault("failed-run", catalog::recalled(without_full_stop(failure))));
  };
  add(capture.failures);
  if (capture.live) add(capture.live->failures);
  if (!capture.interruption.empty()) {
    health.problems.push_back(
        {"interrupted",
         problem_table().at("interrupted").words("because", catalog::recalled(capture.interruption)), true});
  }
}

// A loss outside the window is a note.
void add_unseen_time(const Run& run, Health& health) {
  std::map<std::pair<Loss::Kind, std::optional<std::uint32_t>>, LossTotal> totals;
  for (const Loss& loss : run.capture.losses) {
    LossTotal& total = totals[{loss.kind, loss.buffer}];
    total.count += loss.count;
    if (total.line == 0) total.line = loss.line;
    if (loss.window)
      total.first = std::min(total.first.value_or(kMaxTime), std::max(run.span.start, loss.window->start));
  }
  std::map<std::string_view, Unseen> by_reason = unseen_by_reason(health);
  for (const auto& [key, total] : totals) {
    const std::string_view kind = name_of(key.first);
    health.problems.push_back(describe_gap(run, kind, by_reason[kind], total, key.second));
  }
  for (const auto& [reason, unseen] : by_reason) {
    if (std::ranges::count(health.problems, reason, &Problem::kind) == 0)
      health.problems.push_back(describe_gap(run, reason, unseen));
  }
}

}  // namespace

Health check_health(const Run& run, Interval window) {
  Health health;
  for (const auto& [source, observed] : run.observed)
    health.coverage[source] = observed.coverage(window, run.span);
  add_failures(run.capture, health);
  add_unseen_time(run, health);
  if (run.capture.live) {
    check_stillness(run, window, health);
    add_live_problems(run, window, health);
  }
  for (const Message& remark : run.capture.remarks) health.problems.push_back(note("remark", remark));
  if (const std::vector<std::string>& unread = run.capture.unread_sources; !unread.empty())
    health.problems.push_back(note("unread-source", say_joined({unread.begin(), unread.end()})));
  std::ranges::stable_partition(health.problems, &Problem::makes_partial);
  health.complete = health.problems.empty() || !health.problems.front().makes_partial;
  return health;
}

std::vector<Problem> caveats_of(const Run& run) {
  std::vector<Problem> problems = check_health(run, {run.span.start, run.span.end + 1}).problems;
  std::erase_if(problems, [](const Problem& problem) { return !is_caveat(problem); });
  return problems;
}

}  // namespace frameowl
