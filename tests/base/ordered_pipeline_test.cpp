#include "base/ordered_pipeline.h"

#include <gmock/gmock.h>

#include <numeric>
#include <thread>

namespace frameowl {
namespace {

struct CountingWorker {
  int& next;
  std::vector<int>& committed;
  int failing_piece = -1;
  int piece = 0;

  bool fetch() { return (piece = next++) < 200; }
  void decode() const {
    if (piece == failing_piece) throw std::runtime_error("bad piece");
    if (piece % 3 == 0) std::this_thread::yield();
  }
  void commit() const { committed.push_back(piece); }
};

TEST(OrderedPipeline, CommitsInTheOrderOfFetching) {
  int next = 0;
  std::vector<int> committed;
  run_ordered_pipeline(4, [&] { return CountingWorker{next, committed}; });
  std::vector<int> expected(200);
  std::iota(expected.begin(), expected.end(), 0);
  EXPECT_EQ(committed, expected);
}

TEST(OrderedPipeline, StopsAllThreadsAtAnError) {
  int next = 0;
  std::vector<int> committed;
  EXPECT_THROW(run_ordered_pipeline(4, [&] { return CountingWorker{next, committed, 50}; }),
               std::runtime_error);
  EXPECT_LE(committed.size(), 50U);
}

}  // namespace
}  // namespace frameowl
