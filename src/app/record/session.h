#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "app/record/ranking.h"
#include "live/deriver.h"
#include "recording/writer.h"

namespace frameowl::recorder {

// Called on the recorder's thread, so none may wait. A tick is in the file before it is told of.
struct Listener {
  std::function<void(const Tick&)> tick = [](const Tick&) {};
  // The user's; the derived ones come with their tick.
  std::function<void(const Mark&)> mark = [](const Mark&) {};
  std::function<void(const Attachment&)> attachment = [](const Attachment&) {};
  std::function<void(const CauseNews&)> causes = [](const CauseNews&) {};
};

// Raw events to a recording, on one thread and with no clock of its own. Times count from Plan::start.
class Session {
 public:
  // No tick comes after `limit`, and a run that stops before it has ended early.
  Session(const std::string& path, RecordingInfo info, bool replace, Nanos limit = kMaxTime);

  void listen(Listener listener) { listener_ = std::move(listener); }
  const RecordingInfo& info() const { return info_; }
  recording::LiveFile& live_file() { return writer_.live_file(); }

  // First publishes the ticks that were due before it arrived.
  void feed(const RawEvent& event);
  // Publishes the ticks that are due, and saves.
  void advance(Nanos now);
  void mark(const Mark& mark);
  void attach(Attachment attachment, std::string_view bytes);
  void fail(const std::string& why);
  void tell(const CauseNews& news) const { listener_.causes(news); }

  // The run has done what it was for, however much of its time is left.
  void fulfil() { info_.planned_duration = 0; }
  // Ends the ticks. What is fed afterwards, such as a GPU's last rows, goes to the closing tick.
  void stop(Nanos now);
  // Publishes the closing tick, unless that has been done. Nothing may be fed afterwards.
  void close();
  const RecordingInfo& finish(RecordingInfo::State state = RecordingInfo::State::kFinished);

 private:
  void publish_until(Nanos time);
  void save();

  RecordingInfo info_;
  std::unique_ptr<metrics::Deriver> deriver_;
  recording::Writer writer_;
  Listener listener_;
  Nanos limit_;
  Nanos next_tick_ = kTickPeriod;
  Nanos saved_at_ = 0;
  bool closed_ = false;
  std::vector<Tick> unannounced_ticks_;
};

}  // namespace frameowl::recorder
