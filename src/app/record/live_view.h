#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "app/record/ranking.h"
#include "catalog/metrics.h"
#include "model/live/recording.h"

namespace frameowl::recorder {

// The headline metrics as they are published: a panel that is drawn in place, or else a line for each tick.
class LiveView {
 public:
  LiveView(const Plan& plan, bool in_place, bool with_causes = false);

  std::string text(const Tick& tick);
  std::string text(const Mark& mark);
  std::string text(const CauseNews& news);
  // Empty without --causes.
  const std::optional<Ranking>& ranking() const { return ranking_; }
  // What is left to say of the causes once the run has ended.
  std::string last_text() const;

 private:
  struct Row {
    const metrics::Metric* metric;
    std::deque<Measured> recent;
    // The newest reading, and its tick.
    Measured reading;
    Nanos read_at = 0;
  };

  std::string newest_text(const Row& row) const;
  std::string above_panel(const std::string& lines);
  std::string erase_panel();
  std::string panel();
  std::string line() const;

  std::vector<Row> rows_;
  bool in_place_;
  std::optional<Ranking> ranking_;
  Nanos time_ = 0;
  std::size_t drawn_lines_ = 0;
};

}  // namespace frameowl::recorder
