#include "server/live_events.h"

#include "app/record/cause_views.h"
#include "base/wall_clock.h"
#include "output/charts/frame_chart.h"
#include "output/charts/recording_json.h"

namespace frameowl::server {
namespace {

Json tick_event(const std::string& id, const Tick& tick, JankJudge& judge) {
  Json samples = Json::object();
  for (const Sample& sample : tick.samples) samples.set(sample.series.text(), sample.value);
  return {{"type", "tick"},
          {"id", id},
          {"t", to_seconds(tick.time)},
          {"published_ms", to_ms(unix_now())},
          {"samples", samples},
          {"frames", charts::frames_json(tick.frames, {tick.time - kTickPeriod, tick.time}, judge)}};
}

}  // namespace

recorder::Listener publishing_listener(Events& events, const std::string& id) {
  recorder::Listener listener;
  listener.mark = [&events, id](const Mark& mark) {
    events.publish_worded(
        [&] { return Json{{"type", "mark"}, {"id", id}, {"mark", charts::mark_json(mark)}}; });
  };
  listener.tick = [&events, id, tell = listener.mark, judge = JankJudge()](const Tick& tick) mutable {
    // The closing one is no second of the run. Its frames are in the file, which "stopped" is the cue to
    // read.
    if (!tick.closing) events.publish(tick_event(id, tick, judge));
    for (const Mark& mark : tick.marks) {
      if (!mark.is_data()) tell(mark);
    }
  };
  listener.attachment = [&events, id](const Attachment& attachment) {
    events.publish_worded([&] {
      return Json{
          {"type", "attachment"}, {"id", id}, {"attachment", charts::attachment_json(attachment, id)}};
    });
  };
  listener.causes = [&events, id](const recorder::CauseNews& news) {
    events.publish_worded(
        [&] { return Json{{"type", "causes"}, {"id", id}, {"causes", recorder::to_json(news.ranking)}}; });
  };
  return listener;
}

}  // namespace frameowl::server
