#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>

#include "sim/android/dumps/window.h"

namespace frameowl::sim::android {
namespace {

// The renderer's histogram of the frames of the app's windows. A SurfaceView's are not in it.
class FrameCounts {
 public:
  explicit FrameCounts(Nanos from) : until_(from) {
    for (int ms = 5; ms <= 4950; ms += ms < 32     ? 1
                                       : ms < 48   ? 2
                                       : ms == 48  ? 5
                                       : ms < 133  ? 4
                                       : ms == 133 ? 17
                                                   : 50)
      buckets_[ms] = 0;
  }

  std::string text_at(const AppModel& app, Nanos now) {
    const Interval unseen = {until_, std::max(until_, now + 1)};
    until_ = unseen.end;
    for (const Phase& change : app.state_changes(unseen)) restarts_.push_back(change.start);
    for (const Nanos shown : app.frames(unseen)) count(app, shown);
    std::string text = fmt::format("Total frames rendered: {}\nHISTOGRAM:", total_);
    for (const auto& [ms, frames] : buckets_) text += fmt::format(" {}ms={}", ms, frames);
    return text + "\nGPU HISTOGRAM: 1ms=0 4950ms=0\n";
  }

 private:
  void count(const AppModel& app, Nanos shown) {
    if (std::erase_if(restarts_, [&](Nanos time) { return time <= shown; }) > 0) last_shown_.reset();
    const Conditions conditions = app.at(shown).conditions;
    const Nanos period = std::llround(kSecond / conditions.refresh_hz);
    const auto ms = static_cast<int>(drawing_of(app, last_shown_, shown, period).length() / kMillisecond);
    last_shown_ = shown;
    if (conditions.surface_view > 0) return;
    ++total_;
    ++std::prev(buckets_.upper_bound(ms > 136 ? std::max(ms, 150) : std::max(ms, 5)))->second;
  }

  Nanos until_;
  std::optional<Nanos> last_shown_;
  std::vector<Nanos> restarts_;
  std::map<int, std::int64_t> buckets_;
  std::int64_t total_ = 0;
};

}  // namespace

std::string frame_totals(Phone& phone, Nanos since) {
  return fmt::format("Stats since: {}ns\n", kMonotonicAtStart + since) +
         FrameCounts(since).text_at(phone.app(), phone.now());
}

std::function<std::string()> graphics_stats_of(Phone& phone) {
  return [&phone, mutex = std::make_shared<std::mutex>(), counts = std::make_shared<FrameCounts>(0)] {
    const std::scoped_lock lock(*mutex);
    // Another app, and an earlier day of this one.
    const auto block = [](const std::string& name, const std::string& totals) {
      return fmt::format("\nPackage: {}\nVersion: 142\nStats since: 1ns\nStats end: 2ns\n{}", name, totals);
    };
    const std::string earlier = "Total frames rendered: 9\nHISTOGRAM: 5ms=7 150ms=2 4950ms=0\n";
    return block(std::string(kAppId), counts->text_at(phone.app(), phone.now())) +
           block(fmt::format("{}.other", kAppId), earlier) + block(std::string(kAppId), earlier);
  };
}

}  // namespace frameowl::sim::android
