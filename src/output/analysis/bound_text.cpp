#include <set>

#include "catalog/engines.h"
#include "catalog/reasons.h"
#include "output/analysis/bound_parts.h"

namespace frameowl::summary_text {
namespace {

constexpr std::size_t kPathPartsShown = 3;

// A target may be 29.97, and a measured rate is only as good as its clock.
std::string rate_text(Nanos interval, bool is_exact = false) {
  const double fps = 1 / to_seconds(interval);
  return is_exact ? fmt::format("{:.5g}", fps) : fmt::format("{:.0f}", fps);
}

Message stage_name(const Bound::Stage& stage) {
  if (stage.thread == "main") return say("the main thread");
  if (!stage.thread.empty()) return stage.thread;
  return stage.role == "logic" ? say("the thread that builds frames") : say("the thread that draws");
}

Message cap_text(const Bound& bound) {
  switch (bound.cap) {
    case Bound::Cap::kTimer: return say("Capped at {:.0f} FPS by its own timer.", bound.fps);
    case Bound::Cap::kVsync: return say("Capped at {:.0f} FPS by its own choice of vsyncs.", bound.fps);
    case Bound::Cap::kDisplay: return say("Capped at {:.0f} FPS by the display.", bound.fps);
    default: return say("Capped at {:.0f} FPS: neither a thread nor the GPU is fully used.", bound.fps);
  }
}

// Its threads wait, in much of each frame, for something other than the GPU or the display.
bool is_held_by_waits(const Bound& bound) {
  if (bound.path.empty() || to_seconds(bound.path[0].lost) * bound.fps < 0.25) return false;
  const Cause cause = bound.path[0].culprit.cause;
  return cause == Cause::kSleep || cause == Cause::kLock || cause == Cause::kIo || cause == Cause::kBinder;
}

void add_path(TerminalText& out, const Bound& bound) {
  if (bound.path.empty()) return;
  out.blank_line();
  out.line("  ", say("Where each frame's time goes"), Style::kHeading);
  std::set<const Message*> fixes_shown;
  for (const Share& share : first_few(bound.path, kPathPartsShown)) {
    const Culprit& culprit = share.culprit;
    out.line(fmt::format("  {:>6} ms  ", number(to_ms(share.lost))),
             say("{}: {}", culprit.title(), culprit.text()));
    if (share.lost >= bound.path[0].lost / 4 && fixes_shown.insert(&culprit.usual_fix()).second)
      out.line(std::string(13, ' '), culprit.usual_fix(), Style::kGood);
  }
}

}  // namespace

Message pace_text(const Pace& pace) {
  const std::string fps = pace ? rate_text(pace.interval, pace.basis == Pace::Basis::kTarget) : "";
  switch (pace.basis) {
    case Pace::Basis::kTarget: return say("{} FPS, the target.", fps);
    case Pace::Basis::kDisplay:
      return say("{} FPS was assumed, the display's rate. --target-fps sets another.", fps);
    case Pace::Basis::kKept:
      return say("{} FPS was assumed, since the app kept it. --target-fps sets another.", fps);
    case Pace::Basis::kVideo:
      return say("{} FPS was assumed, as a video's rate. --target-fps sets another.", fps);
    case Pace::Basis::kLeast:
      return say(
          "{} FPS was assumed, since a slower pace is not taken to be intended. If {} FPS is, give it as "
          "--target-fps.",
          fps, rate_text(pace.kept));
    default: return say("None was assumed, so no frame is called late. --target-fps sets one.");
  }
}

Message limit_text(const Bound& bound) {
  if (bound.kind == Bound::Kind::kCapped) return cap_text(bound);
  if (bound.kind == Bound::Kind::kGpu) return say("GPU-bound at {:.0f} FPS.", bound.fps);
  if (bound.kind == Bound::Kind::kUnknown && is_held_by_waits(bound))
    return say("Held at {:.0f} FPS by a wait in each frame, not by its work.", bound.fps);
  if (bound.kind == Bound::Kind::kUnknown) return say("What holds it at {:.0f} FPS is not known.", bound.fps);
  return bound.stage() != nullptr
             ? say("CPU-bound at {:.0f} FPS, on {}.", bound.fps, stage_name(*bound.stage()))
             : say("CPU-bound at {:.0f} FPS.", bound.fps);
}

Message bound_text(const Bound& bound) {
  const bool is_guess =
      bound.is_candidate && bound.kind != Bound::Kind::kUnknown && bound.cap != Bound::Cap::kDisplay;
  return say_sentences(
      {limit_text(bound),
       is_guess ? say("That is a candidate from each second's load; a trace can confirm it.") : ""});
}

Message work_text(const Bound& bound) {
  std::vector<Message> parts;
  for (const Bound::Stage& stage : bound.stages) {
    const bool is_slow = parts.empty() && bound.low_clock_percent && *bound.low_clock_percent > 50;
    if (!parts.empty()) {
      parts.push_back(say("{:.1f} ms on {}", stage.work_ms, stage_name(stage)));
    } else if (is_slow) {
      parts.push_back(say("{:.1f} ms of work a frame on {}, most of it ({:.0f}%) at low clocks",
                          stage.work_ms, stage_name(stage), *bound.low_clock_percent));
    } else {
      parts.push_back(say("{:.1f} ms of work a frame on {}", stage.work_ms, stage_name(stage)));
    }
  }
  if (bound.gpu_ms)
    parts.push_back(parts.empty() ? say("{:.1f} ms a frame on the GPU", *bound.gpu_ms)
                                  : say("{:.1f} ms on the GPU", *bound.gpu_ms));
  return say_joined(parts);
}

Message headroom_text(const Bound& bound) {
  std::vector<Message> sentences;
  const Measured possible = bound.possible_fps();
  if (bound.kind == Bound::Kind::kCapped && possible)
    sentences.push_back(say("{:.0f} FPS more: at these clocks the work allows about {:.0f} FPS.",
                            *bound.headroom_fps(), *possible));
  if (bound.kind == Bound::Kind::kCpu || bound.kind == Bound::Kind::kGpu) sentences.push_back(say("None."));
  if (bound.stages.empty() && bound.kind != Bound::Kind::kCpu)
    sentences.push_back(
        say("The CPU's headroom is not known: {}.", metrics::words_of_reason(bound.no_stages)));
  if (!bound.gpu_ms && bound.kind != Bound::Kind::kGpu)
    sentences.push_back(
        say("The GPU's headroom is not known: {}.", metrics::words_of_reason(bound.gpu_ms.reason())));
  return say_sentences(sentences);
}

void add_pace_and_bound(TerminalText& out, const App& app) {
  const Pace& pace = app.summary.pace;
  const Bound* const bound = app.summary.bound.get();
  // Views that keep up with the display need no more words.
  const bool is_views =
      app.engine == nullptr ? !app.processes.empty() : !app.engine->has_own_surface && !app.engine->can_stall;
  const bool is_limited =
      bound != nullptr && (bound->kind == Bound::Kind::kCpu || bound->kind == Bound::Kind::kGpu);
  if (is_views && !is_limited && pace.basis != Pace::Basis::kTarget) return;
  const bool has_pace = pace ? app.engine != nullptr || pace.basis != Pace::Basis::kDisplay : pace.kept > 0;
  if (app.engine == nullptr && !has_pace && bound == nullptr) return;
  out.blank_line();
  if (app.engine != nullptr) out.labelled(say("Engine"), app.engine->title);
  if (has_pace) out.labelled(say("Pace"), pace_text(pace));
  if (bound == nullptr) return;
  out.labelled(say("Bound"), bound_text(*bound));
  if (const Message work = work_text(*bound); !work.empty()) out.labelled(say("Work"), work);
  if (const Message headroom = headroom_text(*bound); !headroom.empty())
    out.labelled(say("Headroom"), headroom);
  // Where most frames are late, their causes say the same.
  const Measured late = late_percent(app.summary);
  if (!late || *late < 50) add_path(out, *bound);
}

}  // namespace frameowl::summary_text
