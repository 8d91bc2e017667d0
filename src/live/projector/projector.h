#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/formulas/frame_metrics.h"
#include "catalog/metrics.h"
#include "live/projector/frame_track.h"
#include "live/projector/slot.h"
#include "model/live/recording.h"

namespace frameowl::metrics {

enum class AppPlace { kUnknown, kNotRunning, kBackground, kForeground };

// Decides what is published at each tick, on any platform. An engine fills its slots and its frame track, and
// tells it of the link and the app. Times count from the recording's start.
//
// PLATFORM.frame.* come from the frame track where FrameMetrics has the name; all else from slots.
class Projector {
 public:
  struct Moment {
    Nanos time = 0;
    // Why the link or the app's place rules out a value of this metric's scope; empty if nothing does.
    std::string_view blocked;
    const FrameWindow& window;
  };
  using Producer = std::function<void(const Moment&, Sample&)>;

  explicit Projector(const Plan& plan);

  bool planned(std::string_view metric) const;
  // Of any live metric of the platform, planned or not. It lasts as long as the projector.
  Slot& slot(std::string_view metric);
  // Makes the series if it is new. It ends, and so does the reference, at the first tick at which it has had
  // no reading for `lifetime`. While a metric has no instance, its plain slot is published, for the reason.
  Slot& slot(std::string_view metric, std::string_view instance, Nanos lifetime = kMaxAge);
  // Slot::clear for the metric and its instances, which end.
  void clear(std::string_view metric, std::string_view why);
  // Replaces the slot of a metric that has a policy of its own, or that is computed from the frame window.
  void produce(std::string_view metric, Producer producer);

  // The engine tells it when frames are watched: the two calls below do not.
  FrameTrack& frames() { return frames_; }
  // A change clears every slot. It starts as connected.
  void set_connected(bool connected);
  // A change clears the slots of each scope that it rules in or out; a new generation, all of the app's.
  void set_app(AppPlace place, std::int64_t generation);
  void mark(Nanos time, std::string kind, std::string text);

  Tick publish(Nanos time);
  // The closing tick: frames, marks, and the measured values of one metric whose source has a tail.
  Tick close(Nanos time, std::string_view tailed_metric = {});

 private:
  struct Instance {
    Slot slot;
    Nanos lifetime = 0;
  };
  // Numbers sort by their value.
  struct ShorterFirst {
    using is_transparent = void;
    bool operator()(std::string_view a, std::string_view b) const {
      return a.size() != b.size() ? a.size() < b.size() : a < b;
    }
  };
  struct Entry {
    const Metric* metric = nullptr;
    bool planned = false;
    Slot slot;
    std::map<std::string, Instance, ShorterFirst> instances;
    Producer producer;
  };

  Entry& entry(std::string_view metric);
  std::string_view blocked(const Metric& metric, AppPlace place) const;
  void measure_frames(const FrameWindow& window);
  void take_samples(Entry& entry, const Moment& moment, std::vector<Sample>& samples);

  // In the registry's order.
  std::vector<Entry> entries_;
  std::map<std::string_view, std::size_t> index_;
  std::string frame_prefix_;
  std::string power_id_;
  FrameTrack frames_;
  FpsSeries fps_series_;
  FrameMetrics frame_values_;
  Measured last_power_ = Measured::missing(reason::kWarmup);
  std::vector<Mark> marks_;
  bool connected_ = true;
  AppPlace place_ = AppPlace::kUnknown;
  std::int64_t generation_ = 0;
};

}  // namespace frameowl::metrics
