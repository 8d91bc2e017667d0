#pragma once

#include <functional>
#include <string>
#include <vector>

#include "analysis/result/incident.h"
#include "model/live/stretch.h"

namespace frameowl::recorder {

// A recording is only appended to, so excerpts compete in memory, and the winners are saved now and then.
constexpr Nanos kExcerptPeriod = 600 * kSecond;
constexpr std::size_t kExcerptBytes = std::size_t{20} << 20;

// The traces around the worst incidents, within a size.
class Excerpts {
 public:
  struct Excerpt {
    AttachedTrace found;
    // On the trace's clock.
    Interval span;
    std::string bytes;

    Nanos worst() const { return found.incidents[*found.subject].lost; }
  };

  explicit Excerpts(std::size_t most_bytes = kExcerptBytes) : most_bytes_(most_bytes) {}

  // `offset` leads from the stretch's clock to the recording's.
  void offer(const Stretch& stretch, const std::vector<Incident>& incidents, Nanos offset);
  // In order of time. The next ones compete afresh.
  std::vector<Excerpt> take();

 private:
  void cut(const Stretch& stretch, const Incident& incident, Nanos offset);

  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  // The worst comes first.
  std::vector<Excerpt> kept_;
  // What the worst one that found no room had lost.
  Nanos turned_away_ = -1;
};

}  // namespace frameowl::recorder
