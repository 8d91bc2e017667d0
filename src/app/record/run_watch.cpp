#include "app/record/run_watch.h"

#include <algorithm>

#include "catalog/reasons.h"
#include "model/live/recorded_run.h"

namespace frameowl::recorder {
namespace {

bool is_of_android_presents(const std::string& id) {
  return id.starts_with("android.frame.") && is_lagged(id);
}

}  // namespace

void RunWatch::see(const Tick& tick) {
  saw_frames_ |= !tick.frames.empty();
  for (const Sample& sample : tick.samples) {
    if (sample.value) {
      measured_.insert(sample.series.metric);
    } else if (sample.value.reason() == metrics::reason::kNotRunning) {
      of_absent_app_.insert(sample.series.metric);
    } else if (is_of_android_presents(sample.series.metric)) {
      const std::string_view why = sample.value.reason();
      lacked_frame_source_ |= why == metrics::reason::kUnsupported || why == metrics::reason::kUndecoded ||
                              why == metrics::reason::kNoLayer;
    }
  }
  for (const Mark& mark : tick.marks) {
    if (mark.kind == "disconnected") phone_is_away_ = true;
    if (mark.kind == "reconnected") phone_is_away_ = false;
  }
}

std::vector<Message> RunWatch::shortfalls(const RecordingInfo& info) const {
  std::vector<Message> found;
  const auto was_measured = [&](const std::string& metric) { return measured_.contains(metric); };
  if (!of_absent_app_.empty() && std::ranges::none_of(of_absent_app_, was_measured))
    found.push_back(say("the app was not running, so nothing of it was measured"));
  if (found.empty() && lacked_frame_source_ && !saw_frames_ &&
      std::ranges::none_of(measured_, is_of_android_presents))
    found.push_back(say("the phone gave no frames of the app"));
  if (phone_is_away_) found.push_back(say("the phone went away and did not come back"));
  if (info.duration < info.planned_duration)
    found.push_back(say("it was stopped before its --duration was over"));
  return found;
}

}  // namespace frameowl::recorder
