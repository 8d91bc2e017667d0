#pragma once

#include <map>
#include <vector>

#include "analysis/result/incident.h"

namespace frameowl::recorder {

// What `record --causes` has found so far.
struct Ranking {
  struct Row {
    Culprit culprit;
    Nanos lost = 0;
    std::size_t incidents = 0;
  };

  std::size_t incidents = 0;
  Nanos lost = 0;
  // The few that lost most, the worst first.
  std::vector<Row> culprits;
  // The time that could not be searched. Gaps at the run's two ends count once it has ended.
  Nanos untraced = 0;
};

// Comes with new incidents, and after a gap.
struct CauseNews {
  // On the recording's clock.
  std::vector<Incident> incidents;
  std::vector<Interval> gaps;
  Ranking ranking;
};

// Adds up incidents without keeping them.
class Ranker {
 public:
  void add(const Incident& incident);
  void add_gap(Interval gap) { totals_.untraced += gap.length(); }
  Ranking ranking() const;

 private:
  Ranking totals_;
  std::map<Culprit, Ranking::Row> rows_;
};

}  // namespace frameowl::recorder
