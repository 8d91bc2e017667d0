#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "analysis/result/profile_loss.h"
#include "base/words.h"
#include "output/analysis/analysis_views.h"
#include "output/analysis/text_parts.h"

namespace frameowl {
namespace {

using namespace summary_text;
using Style = TerminalText::Style;

constexpr std::size_t kAppsInFull = 2;
constexpr std::size_t kCausesShown = 4;
constexpr std::size_t kCulpritsShown = 5;

std::string rounded_ms(Nanos time) { return number(to_ms(time), time < 10 * kMillisecond ? 1 : 0); }

std::string title_of(const App& app) {
  if (app.pid == 0 && app.processes.empty()) return app.name.empty() ? "App not named in the file" : app.name;
  return fmt::format("{} (pid {})", app.name.empty() ? "Unnamed app" : app.name, app.pid);
}

std::string kind_of(const std::string& format) {
  if (format == "recording") return "a recording";
  if (format == "gfxinfo") return "a gfxinfo dump";
  if (format == "latency") return "a SurfaceFlinger --latency dump";
  if (format == "macrobenchmark") return "Macrobenchmark's results";
  if (format == "xctrace") return "an Instruments export";
  return format == "perfetto" ? "a Perfetto trace" : "a " + format;
}

// Then late_percent is not simply the late frames' share of all.
bool has_dropped_or_unjudged(const FrameSummary& summary) {
  return (summary.dropped && *summary.dropped > 0) || (summary.unjudged && *summary.unjudged > 0);
}

std::string frames_text(const FrameSummary& summary) {
  if (*summary.frames == 0) return "no frames drawn";
  const std::string frames = counted(*summary.frames, "frame");
  if (summary.late && has_dropped_or_unjudged(summary))
    return fmt::format("{:.0f} of {} late", *summary.late, frames);
  if (summary.late)
    return fmt::format("{:.0f} of {} late ({:.1f}%)", *summary.late, frames,
                       100 * *summary.late / *summary.frames);
  if (summary.timed_by_present && summary.pacing.jank)
    return frames + ", " + counted(*summary.pacing.jank, "jank");
  return frames + ", with no deadline to judge by";
}

std::string verdict_of(const App& app) {
  const FrameSummary& summary = app.summary;
  std::vector<std::string> parts;
  if (!app.iterations.empty())
    parts.push_back(counted(static_cast<double>(app.iterations.size()), "iteration"));
  if (summary.frames) parts.push_back(frames_text(summary));
  if (const Measured hitches = value_of(app, "hitches")) parts.push_back(counted(*hitches, "hitch"));
  const Measured hangs = summary.stalls ? value_of(app, "hangs") : summary.stalls;
  if (hangs) parts.push_back(counted(*hangs, "hang"));
  if (parts.empty()) {
    parts.push_back(app.processes.empty()
                        ? fmt::format("frames were not measured ({})", summary.frames.reason())
                        : "frames were not recorded");
  }
  const auto add_if_any = [&](const Measured& count, std::string_view what) {
    if (count && *count > 0) parts.push_back(fmt::format("{:.0f} {}", *count, what));
  };
  add_if_any(summary.dropped, "dropped");
  add_if_any(summary.stuffed, "queued behind others (stuffed)");
  add_if_any(summary.frozen, "frozen (over 700 ms)");
  if (summary.late) add_if_any(summary.unjudged, "not judged");
  if (const Measured percent = late_percent(summary); percent && has_dropped_or_unjudged(summary))
    parts.back() += fmt::format(" ({:.1f}% of those judged were late or dropped)", *percent);
  if (hangs && *summary.stalls > *hangs) parts.push_back(counted(*summary.stalls - *hangs, "shorter delay"));
  if (!hangs && summary.stalls && *summary.stalls > 0)
    parts.push_back(counted(*summary.stalls, "stall") + " of the UI thread");
  return fmt::format("{}", fmt::join(parts, ", "));
}

// Such as "ui-work 530 ms", for the few largest.
std::vector<std::string> lost_by_cause(const App& app) {
  std::map<Cause, Nanos> totals;
  for (const Culprit& culprit : app.culprits) totals[culprit.cause] += culprit.lost;
  std::vector<std::pair<Cause, Nanos>> ranked(totals.begin(), totals.end());
  std::ranges::stable_sort(ranked, {}, [](const auto& total) { return -total.second; });
  std::vector<std::string> texts;
  for (const auto& [cause, lost] : std::span(ranked).first(std::min(kCausesShown, ranked.size()))) {
    texts.push_back(fmt::format("{} {} ms", info_of(cause).id, rounded_ms(lost)));
  }
  return texts;
}

bool deserves_room(const App& app, std::size_t place) {
  // Benchmarks, displays and layers have no pid, and none of them is more the user's than another.
  if (app.pid == 0 && app.processes.empty()) return place < kRowsShown;
  return place == 0 || (place < kAppsInFull && !app.system && !app.incidents.empty());
}

class Summary {
 public:
  Summary(const Run& trace, bool colour) : trace_(trace), out_(colour) {}

  std::string write(const Analysis& analysis, std::string_view file) {
    add_heading(analysis, file);
    const std::span<const App> others = add_main_apps(analysis.apps);
    if (analysis.recording) add_recording(out_, *analysis.recording);
    add_findings(analysis.findings, others);
    add_other_apps(others);
    add_notes(analysis.health);
    return out_.take();
  }

 private:
  double seconds_at(Nanos time) const { return to_seconds(time - trace_.span.start); }

  bool is_trace() const { return !trace_.reported && !trace_.recording; }

  std::string_view noun() const { return is_trace() ? "trace" : "file"; }

  std::string partial_text(const Health& health) const {
    if (trace_.recording) return "PARTIAL: this run failed or is not whole, so its numbers may mislead.";
    if (std::ranges::none_of(health.problems, spoils_frames))
      return "PARTIAL: a profile in this trace lost data. Its frames are whole.";
    return fmt::format("PARTIAL: data is missing from this {}, so its numbers may be too low.", noun());
  }

  void add_heading(const Analysis& analysis, std::string_view file) {
    const Health& health = analysis.health;
    if (!health.complete) out_.line("", partial_text(health), Style::kBad);
    if (trace_.capture.simulated)
      out_.line("", fmt::format("SIMULATED: this {} was not recorded on a phone.", noun()), Style::kHeading);
    const std::string times = trace_.reported && trace_.span.end == 0
                                  ? ""
                                  : fmt::format("{:.2f} s to {:.2f} s of ", seconds_at(analysis.window.start),
                                                seconds_at(analysis.window.end));
    out_.line("", file == "-" ? "Standard input" : file);
    out_.line("  ", sentence(times + kind_of(trace_.capture.format) + (health.complete ? ", complete" : "")));
    if (trace_.recording) add_subject(out_, trace_.recording->info);
    if (trace_.reported && !trace_.capture.fingerprint.empty())
      out_.line("  Phone: ", trace_.capture.fingerprint);
    for (const Problem& problem : health.problems) {
      if (problem.makes_partial)
        out_.line(trace_.recording ? "  Fault: " : "  Lost: ", problem.message, Style::kBad);
    }
  }

  // They come last, since they do not change the answer.
  void add_notes(const Health& health) {
    std::vector<std::string> notes;
    for (const Problem& problem : health.problems) {
      if (!problem.makes_partial) notes.push_back(problem.message);
    }
    std::vector<std::string_view> unchecked(health.unchecked_causes.size());
    std::ranges::transform(health.unchecked_causes, unchecked.begin(),
                           [](Cause cause) { return info_of(cause).id; });
    // Other files have a note on what would show causes.
    if (!unchecked.empty() && !trace_.reported && !trace_.recording)
      notes.push_back(fmt::format("Causes that could not be checked: {}.", fmt::join(unchecked, ", ")));
    if (notes.empty()) return;
    out_.blank_line();
    out_.line("", fmt::format("Notes on this {}", noun()), Style::kHeading);
    for (const std::string& note : notes) out_.line("  - ", note, Style::kFaint);
  }

  // Returns the rest.
  std::span<const App> add_main_apps(std::span<const App> apps) {
    if (apps.empty()) {
      out_.blank_line();
      out_.line("",
                "No frames or stalls of any app were found. Record while the app draws, with any sources "
                "that the notes name.");
    }
    std::size_t shown = 0;
    while (shown < apps.size() && deserves_room(apps[shown], shown)) add_app(apps[shown++]);
    return apps.subspan(shown);
  }

  void add_other_apps(std::span<const App> apps) {
    if (apps.empty()) return;
    out_.blank_line();
    out_.line("", "Other apps (--app NAME shows one in full)", Style::kHeading);
    for (const App& app : apps.first(std::min(kRowsShown, apps.size())))
      out_.line("  - ", fmt::format("{}: {}", title_of(app), verdict_of(app)));
    add_remainder(out_, apps.size(), kRowsShown);
  }

  void add_app(const App& app) {
    out_.blank_line();
    out_.line("", title_of(app), Style::kHeading);
    out_.line("  ", verdict_of(app), app.incidents.empty() ? Style::kPlain : Style::kBad);
    add_culprits(app);
    const bool has_frames = !app.frames.empty() || app.summary.pacing.fps;
    if (has_frames || !app.startups.empty() || (!is_trace() && !app.more_values.empty())) out_.blank_line();
    add_startups(app.startups);
    if (has_frames) add_statistics(app.summary);
    if (trace_.reported) add_reported_values(out_, app);
    for (const std::string& note : app.notes) out_.line("  Note        ", note, Style::kFaint);
  }

  void add_culprits(const App& app) {
    if (app.culprits.empty()) return;
    out_.blank_line();
    out_.line(
        "  ",
        trace_.recording ? "Where the time was lost, in the attached traces" : "Where the time was lost",
        Style::kHeading);
    out_.line("  By cause: ", joined(lost_by_cause(app)));
    std::set<std::string_view> fixes_shown;
    const std::string indent(13, ' ');
    for (const Culprit& culprit :
         std::span(app.culprits).first(std::min(kCulpritsShown, app.culprits.size()))) {
      const std::string_view title =
          culprit.cause == Cause::kUiWork ? info_of(culprit.phase).title : info_of(culprit.cause).title;
      out_.line(fmt::format("  {:>6} ms  ", rounded_ms(culprit.lost)),
                fmt::format("{}: {}", title, culprit.where));
      std::vector<std::string> hit;
      if (culprit.frames > 0) hit.push_back(counted(culprit.frames, "frame"));
      if (culprit.stalls > 0) hit.push_back(counted(culprit.stalls, "stall"));
      const Incident& worst = app.incidents[culprit.incidents.front()];
      const Share& share = *std::ranges::find_if(worst.breakdown, [&](const Share& one) {
        return one.cause == culprit.cause && one.where == culprit.where;
      });
      out_.line(indent,
                fmt::format("{}; worst at {:.3f} s{}{}", fmt::join(hit, " and "),
                            seconds_at(worst.span.start), share.detail.empty() ? "" : ": ", share.detail),
                Style::kFaint);
      if ((is_trace() || culprit.cause != Cause::kUnknown) && fixes_shown.insert(culprit.usual_fix()).second)
        out_.line(indent, culprit.usual_fix(), Style::kGood);
    }
    add_remainder(out_, app.culprits.size(), kCulpritsShown);
  }

  void add_startups(const std::vector<Startup>& startups) {
    for (const Startup& startup : std::span(startups).first(std::min(kRowsShown, startups.size()))) {
      out_.line("  Start-up    ",
                fmt::format("{} at {:.3f} s: {}{}", name_of(startup.kind), seconds_at(startup.start),
                            startup.first_frame_ms
                                ? fmt::format("first frame after {:.0f} ms", *startup.first_frame_ms)
                                : "its first frame is not in the trace",
                            startup.fully_drawn_ms
                                ? fmt::format(", fully drawn after {:.0f} ms", *startup.fully_drawn_ms)
                                : ""));
    }
    add_remainder(out_, startups.size(), kRowsShown);
  }

  void add_statistics(const FrameSummary& summary) {
    const Pacing& pacing = summary.pacing;
    const Distribution& times = pacing.frame_time_ms;
    if (!pacing.fps) {
      out_.line("  FPS         ", "not measured: no two frames were drawn in a row");
    } else {
      out_.line(
          "  FPS         ",
          fmt::format("{} over {:.2f} s of drawing; 1% low {}{}", number(pacing.fps),
                      to_seconds(pacing.drawing_time), number(pacing.fps_low_1pct),
                      summary.refresh_hz ? fmt::format("; display at {:.0f} Hz", *summary.refresh_hz) : ""));
      out_.line(
          "  Frame time  ",
          fmt::format("median {} ms, P90 {}, P99 {}, longest {}; deviation {}, jitter {}",
                      number(times.median()), number(times.percentile(90)), number(times.percentile(99)),
                      number(times.max()), number(times.standard_deviation()), number(pacing.jitter_ms)));
    }
    if (pacing.jank) {
      out_.line("  PerfDog     ",
                fmt::format("SmallJank {:.0f}, Jank {:.0f}, BigJank {:.0f}, Stutter {:.1f}%",
                            *pacing.small_jank, *pacing.jank, *pacing.big_jank, *pacing.stutter_percent));
    }
    if (const Distribution& overrun = summary.overrun_ms; overrun.size() > 0) {
      out_.line(
          "  Overrun     ",
          fmt::format("median {:+.1f} ms, P90 {:+.1f}, P99 {:+.1f} (past the deadline; below 0 is early)",
                      *overrun.median(), *overrun.percentile(90), *overrun.percentile(99)));
    }
    if (const std::optional<StateTimes>& states = summary.ui_states) {
      out_.line("  UI thread   ", fmt::format("in frames: running {:.0f} ms, waiting for a CPU {:.0f}, "
                                              "asleep {:.0f}, blocked in the kernel {:.0f}",
                                              to_ms(states->running), to_ms(states->runnable),
                                              to_ms(states->sleeping), to_ms(states->blocked)));
    }
  }

  void add_findings(const std::vector<Finding>& findings, std::span<const App> other_apps) {
    // Those about Android's own apps, which come last, would bury the user's.
    const auto aside = std::ranges::find_if(findings, [&](const Finding& finding) {
      return std::ranges::any_of(other_apps, [&](const App& app) {
        return app.system && std::ranges::count(app.processes, finding.process) > 0;
      });
    });
    const std::size_t shown = std::min<std::size_t>(kRowsShown, aside - findings.begin());
    if (shown == 0) return;
    out_.blank_line();
    out_.line("", "Findings", Style::kHeading);
    for (const Finding& finding : std::span(findings).first(shown)) add_finding(finding);
    add_remainder(out_, findings.size(), shown);
  }

  void add_finding(const Finding& finding) {
    out_.line("  - ", fmt::format("{} [{}]", finding.observation, finding.id));
    // A gauge only suggests a cause.
    if (trace_.recording) {
      out_.line("    Candidates: ", fmt::format("{}.", fmt::join(finding.candidates, ". ")));
      out_.line("    Next check: ", finding.next_check, Style::kGood);
      out_.line("    Not shown:  ", finding.cannot_conclude, Style::kFaint);
      return;
    }
    const std::string_view owner = finding.owner == Finding::Owner::kApp ? "app" : "platform";
    out_.line("    ", fmt::format("For the {}: {}", owner, finding.remedy), Style::kGood);
  }

  const Run& trace_;
  TerminalText out_;
};

}  // namespace

std::string analysis_text(const Run& trace, const Analysis& analysis, std::string_view file, bool colour) {
  return Summary(trace, colour).write(analysis, file);
}

}  // namespace frameowl
