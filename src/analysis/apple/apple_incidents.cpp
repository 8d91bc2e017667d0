#include "analysis/apple/apple_incidents.h"

#include <algorithm>
#include <map>

#include "analysis/apple/explain_work.h"
#include "analysis/apple/main_thread.h"
#include "analysis/causes/stalls.h"
#include "catalog/engines.h"

namespace frameowl::apple {
namespace {

// No hitch is shorter than one refresh, and no iPhone refreshes less often than this while it animates.
Nanos period_of(const Run& run, const App& app) {
  if (run.capture.refresh_period) return *run.capture.refresh_period;
  constexpr Nanos kFastest = kSecond / 120;
  constexpr Nanos kSlowest = kSecond / 60;
  const Measured usual_ms = app.summary.pacing.percentile_ms(50);
  const auto is_quick = [](const Delay& delay) { return delay.span.length() < kSlowest - kFastest / 4; };
  const bool is_fast =
      usual_ms ? *usual_ms < 1.5 * to_ms(kFastest) : std::ranges::any_of(run.delays, is_quick);
  return is_fast ? kFastest : kSlowest;
}

class DelayExplainer {
 public:
  DelayExplainer(const TraceView& view, App& app)
      : view_(view), app_(app), main_(view, app.processes.front()), period_(period_of(view.trace, app)) {}

  void explain(Interval window) {
    std::vector<Incident> hitches;
    for (Incident& incident : std::exchange(app_.incidents, {})) {
      if (incident.kind == Incident::Kind::kFrame) {
        hitches.push_back(std::move(incident));
      } else {
        add_hang(std::move(incident));
      }
    }
    if (!view_.trace.observed.contains(Source::kHangs) && main_.shows_idling()) find_hangs(window);
    std::map<Nanos, const Delay*> rows;
    for (const Delay& delay : view_.trace.delays) {
      if (delay.process == app_.processes.front() && delay.kind == Delay::Kind::kHitch)
        rows[delay.span.start] = &delay;
    }
    for (Incident& hitch : hitches) {
      const Delay& row = *rows.at(hitch.span.start);
      add_hitch(row, std::move(hitch));
    }
    std::ranges::stable_sort(app_.incidents, {},
                             [](const Incident& incident) { return incident.span.start; });
  }

 private:
  void add_hang(Incident hang) {
    if (explain_work(view_, {main_.id, hang.span}, hang)) scale_to(hang.span.length(), hang);
    explained_[hang.span.end] = {hang.span, app_.incidents.size()};
    app_.incidents.push_back(std::move(hang));
  }

  void find_hangs(Interval window) {
    double count = 0;
    for (const Interval turn : main_.turns()) {
      if (turn.length() < kShortestStall || !turn.overlaps(window) || view_.has_hole(turn)) continue;
      ++count;
      add_hang({Incident::Kind::kStall, turn, turn.length(), {Share{{.form = "bare-hang"}, turn.length()}}});
    }
    app_.summary.stalls = count;
  }

  // The app has one refresh for a frame, which ends a refresh before the frame is due on the glass.
  void add_hitch(const Delay& row, Incident hitch) {
    const Cause said = hitch.cause();
    const Nanos from =
        std::min(row.span.start - 3 * period_, row.update.empty() ? kMaxTime : row.update.start);
    const Interval turn = main_.longest_turn_in({from, row.update.empty() ? row.span.end : row.update.end});
    const bool is_later_stage = said == Cause::kGpu || said == Cause::kRenderWork;
    const bool is_long = turn.length() > std::max(period_, row.render.length() + row.gpu.length());
    const bool is_apps = !turn.empty() && (said == Cause::kUiWork || (!is_later_stage && is_long));
    if (is_apps) {
      // The hang, or the hitch before it, has this time already.
      const auto earlier = explained_.upper_bound(turn.start + turn.length() / 2);
      if (earlier != explained_.end() && 2 * earlier->second.turn.clipped_to(turn).length() > turn.length()) {
        app_.incidents[earlier->second.incident].frames += hitch.frames;
        return;
      }
      explain_hitch(turn, hitch);
    }
    app_.incidents.push_back(std::move(hitch));
  }

  // It loses the time by which it was late, shared as the turn's time is.
  void explain_hitch(Interval turn, Incident& hitch) {
    const Share as_listed = hitch.top();
    if (!explain_work(view_, {main_.id, turn}, hitch)) return;
    explained_[turn.end] = {turn, app_.incidents.size()};
    hitch.span.start = std::min(hitch.span.start, turn.start);
    if (as_listed.lost <= hitch.lost + period_) return scale_to(as_listed.lost, hitch);
    hitch.breakdown.push_back({{.form = "no-thread"}, as_listed.lost - hitch.lost});
    hitch.lost = as_listed.lost;
    order_shares(hitch.breakdown);
  }

  struct Explained {
    Interval turn;
    std::size_t incident = 0;
  };

  const TraceView& view_;
  App& app_;
  const MainThread main_;
  const Nanos period_;
  // By when each ended.
  std::map<Nanos, Explained> explained_;
};

}  // namespace

void explain_delays(const TraceView& view, Interval window, App& app) {
  DelayExplainer(view, app).explain(window);
  const catalog::Engine* const engine = catalog::engine_named("ios");
  for (Incident& incident : app.incidents) {
    for (Share& share : incident.breakdown) share.culprit.engine = engine;
  }
  app.culprits = rank_culprits(app.incidents);
}

}  // namespace frameowl::apple
