#pragma once

#include "live/android/cpu_values.h"

// The readings that need nothing of an earlier event.
namespace frameowl::metrics::android {

void read_file_gauges(Readings& readings, const FileSample& sample, const AppFollower& app);
void read_meminfo(Readings& readings, const Answer& answer);
// As the number of that id.
void read_pss_once(Readings& readings, const Answer& answer, std::string_view number);
void read_gpu_work(Readings& readings, const Answer& answer, std::int64_t uid);
void read_gpu_memory(Readings& readings, const Answer& answer, const AppFollower& app);
void read_thermal(Readings& readings, const Answer& answer);
void read_traffic(Readings& readings, const Answer& answer, std::int64_t uid);

}  // namespace frameowl::metrics::android
