#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "import/dumpsys/kernel_files.h"
#include "live/android/app_follower.h"

namespace frameowl::metrics::android {

// One read of the kernel's files.
struct FileSample {
  Nanos arrival = 0;
  Nanos uptime = 0;
  dumpsys::Files files;
};

// The use of the cores by the phone, the app's processes and its threads, from one sample to the next.
class CpuValues {
 public:
  CpuValues(Readings& readings, const AppFollower& app) : readings_(readings), app_(app) {}

  // Returns the app's use in percent of a core, if this sample gives one.
  std::optional<double> read(const FileSample& sample);
  void read_threads(const FileSample& sample);
  // No rate spans this moment.
  void forget();

 private:
  struct Task {
    dumpsys::TaskStat stat;
    std::optional<std::int64_t> switches;
  };
  struct Tasks {
    Nanos uptime = 0;
    std::map<std::int64_t, Task> by_id;

    const Task* find(const dumpsys::TaskStat& stat) const;
  };

  // The sum of the cores' frequencies over the sum of their highest.
  std::optional<double> read_frequencies(const FileSample& sample,
                                         const std::map<int, dumpsys::CoreTimes>& online);
  void read_cores(const FileSample& sample, const std::map<int, dumpsys::CoreTimes>& cores,
                  std::optional<double> speed);
  std::optional<double> read_processes(const FileSample& sample);
  void publish_threads(Nanos arrival, double seconds, const std::map<std::string, double>& usage);

  Readings& readings_;
  const AppFollower& app_;
  std::map<int, dumpsys::CoreTimes> cores_;
  std::map<int, double> top_frequencies_;
  Tasks processes_;
  Tasks threads_;
  std::set<std::string> named_threads_;
};

}  // namespace frameowl::metrics::android
