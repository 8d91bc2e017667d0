#include <fmt/format.h>

#include <algorithm>

#include "analysis/health_check.h"
#include "analysis/problems.h"
#include "base/text.h"
#include "catalog/formats.h"

namespace frameowl {
namespace {

constexpr int kFirstSdkWithTimeline = 31;

// Something that an atrace category records.
struct Need {
  Message what;
  std::string_view category;
  bool present;
};

bool has_counter(const Run& run, CounterKind kind) {
  return std::ranges::count(run.counters, kind, &Counter::kind) > 0;
}

std::vector<Need> needs_of(const TraceView& view) {
  const Run& run = view.trace;
  const auto has = [&](SliceRole role) { return view.names.has(role); };
  // A category that was on and shows nothing had nothing to show.
  const auto asked = [&](std::string_view category) {
    return std::ranges::count(run.capture.atrace_categories, category) > 0;
  };
  const bool has_sched = !run.sched_span.empty();
  const bool has_binder =
      std::ranges::any_of(run.threads, [](const Thread& thread) { return !thread.binder_calls.empty(); });
  const bool has_ui_slices = has(SliceRole::kDoFrame) || asked("view");
  return {
      {say("scheduling"), "sched", has_sched},
      {say("UI thread slices"), "view", has_ui_slices},
      {say("rendering slices"), "gfx", has(SliceRole::kQueueBuffer) || asked("gfx")},
      {say("CPU frequency"), "freq", has_counter(run, CounterKind::kCpuFrequency)},
      {say("binder calls"), "binder_driver", has_binder || run.has_wakeups || asked("binder_driver")},
      {say("runtime slices"), "dalvik", has(SliceRole::kGc) || has(SliceRole::kLock) || asked("dalvik")},
      {say("memory reclaim"), "memreclaim", has(SliceRole::kReclaim) || asked("memreclaim")},
  };
}

std::vector<Cause> unseen_causes(const TraceView& view) {
  const Run& run = view.trace;
  const auto has = [&](SliceRole role) { return view.names.has(role); };
  std::vector<std::string_view> sources;
  for (const Need& need : needs_of(view)) {
    if (need.present) sources.push_back(need.category);
  }
  if (run.has_wakeups) sources.emplace_back("wakeups");
  if (!run.surface_frames.empty() || !run.display_frames.empty()) sources.emplace_back("timeline");
  // Where no frame has slices, wake-ups lead through the render thread.
  if (has(SliceRole::kDrawFrame) || has(SliceRole::kSwap) || (run.has_wakeups && !has(SliceRole::kDoFrame)) ||
      std::ranges::count(run.capture.atrace_categories, "view") > 0)
    sources.emplace_back("render-thread");
  return causes_unseen([&](std::string_view source) { return std::ranges::count(sources, source) > 0; });
}

void add_missing_categories(const TraceView& view, Health& health) {
  std::vector<Message> missing;
  std::vector<std::string_view> categories;
  for (const Need& need : needs_of(view)) {
    if (need.present) continue;
    missing.push_back(need.what);
    categories.push_back(need.category);
  }
  if (missing.empty()) return;
  const catalog::Entry& entry = problem_table().at("missing-source");
  const std::string own_key = "categories." + view.trace.capture.format;
  health.problems.push_back(
      {"missing-source", entry.words(entry.text(own_key).empty() ? "categories" : own_key,
                                     say_joined(missing), fmt::format("{}", fmt::join(categories, " ")),
                                     fmt::format("{}", fmt::join(categories, "\" atrace_categories: \"")))});
}

// Their Perfetto does not write the API level, but a fingerprint has the release after its first colon.
bool predates_android_12(const Capture& capture) {
  if (capture.android_sdk) return *capture.android_sdk < kFirstSdkWithTimeline;
  const std::size_t colon = capture.fingerprint.find(':');
  return colon != kNotFound &&
         leading_number<int>(std::string_view(capture.fingerprint).substr(colon + 1)).value_or(12) < 12;
}

bool denies_waking(const Capture& capture) {
  const auto is_waking = [](const std::string& event) { return event.ends_with("sched_waking"); };
  return predates_android_12(capture) || std::ranges::any_of(capture.unavailable_events, is_waking);
}

void add_missing_source(const Capture& capture, const Message& what, std::string_view source,
                        std::string_view config, Health& health) {
  const bool asked = std::ranges::count(capture.requested_sources, source, &RequestedSource::name) > 0;
  health.problems.push_back(
      {"missing-source",
       problem_table().at("missing-source").words(asked ? "gave_none" : "text", what, source, config)});
}

}  // namespace

void add_missing_sources(const TraceView& view, Health& health) {
  const Run& run = view.trace;
  const Capture& capture = run.capture;
  if (std::ranges::any_of(capture.requested_sources, [](const RequestedSource& source) {
        return source.name.starts_with("org.chromium.");
      })) {
    health.problems.push_back({"unread-source", problem_table().at("unread-source").words("chrome")});
  }
  if (const Message advice = catalog::words_of_format(capture.format, "to_see_causes"); !advice.empty()) {
    health.problems.push_back({"missing-source", advice});
    std::vector<Cause> shown;
    for (const std::string_view id : catalog::formats().at(capture.format).list("shows"))
      shown.push_back(cause_named(id).value());
    health.unchecked_causes = causes_besides(shown);
    return;
  }
  const bool takes_sources = catalog::format_has(capture.format, "has_data_sources");
  if (run.surface_frames.empty() && run.display_frames.empty()) {
    if (takes_sources && !predates_android_12(capture)) {
      add_missing_source(capture, say("FrameTimeline (exact deadlines and dropped frames, from Android 12)"),
                         "android.surfaceflinger.frametimeline", "", health);
    }
  }
  add_missing_categories(view, health);
  if (!run.sched_span.empty() && !run.has_wakeups) {
    health.problems.push_back(
        {"missing-source",
         problem_table().at("missing-source").words(denies_waking(capture) ? "wakeups_denied" : "wakeups")});
  }
  if (takes_sources && std::ranges::all_of(run.processes, [](const Process& one) { return one.name == 0; })) {
    add_missing_source(capture, say("process names"), "linux.process_stats",
                       " process_stats_config { scan_all_processes_on_start: true }", health);
  }
  if (!capture.unavailable_events.empty()) {
    constexpr std::size_t kListed = 4;
    const std::size_t count = capture.unavailable_events.size();
    const auto first = capture.unavailable_events.begin();
    const Message listed = say_joined({first, first + static_cast<std::ptrdiff_t>(std::min(count, kListed))});
    health.problems.push_back(note(
        "unavailable-events", count > kListed ? say("{} and {} more", listed, count - kListed) : listed));
  }
  if (!capture.atrace_errors.empty())
    health.problems.push_back(
        note("atrace-error", capture.atrace_errors.substr(0, capture.atrace_errors.find('\n'))));
  health.unchecked_causes = unseen_causes(view);
}

}  // namespace frameowl
