#pragma once

#include "import/dumpsys/app_reports.h"
#include "import/dumpsys/app_status.h"
#include "import/dumpsys/battery.h"
#include "import/dumpsys/frame_timeline.h"
#include "import/dumpsys/kernel_files.h"
#include "import/dumpsys/latency.h"
#include "import/dumpsys/layers.h"
#include "import/dumpsys/memory.h"
#include "import/dumpsys/network.h"
#include "import/dumpsys/thermal.h"

namespace frameowl::dumpsys {

// Gives the text to every parser of a live dump. False if one breaks its promise.
inline bool parse_live_dumps(std::string_view text) {
  const Package app{"a.b", 0};
  layers_of_app(parse_layer_list(text), app.name);
  parse_battery(text);
  split_files(text);
  parse_core_times(text);
  parse_task_stat(text);
  parse_gpu_percent(text);
  parse_gpu_kilohertz(text);
  parse_gpu_memory(text, 0);
  parse_interfaces(text);
  parse_package(text, app.name);
  parse_app_processes(text, app);
  parse_app_event(text, app);
  is_resumed(text, app.name);
  parse_frame_histogram(text, app.name);
  parse_process_exits(text);
  parse_launch_time(text, app.name);
  parse_log_entry(text);
  if (shortest_frame_time(kSecond / 240, parse_adaptive_modes(text)) > kSecond) return false;
  if (parse_gpu_work(text, 0).value_or(0) < 0) return false;
  std::vector<Latency> dumps = parse_latency(text);
  for (const auto& [layer, rows] : parse_frame_timeline(text).layers) {
    if (parse_frame_timeline(timeline_lines_of(text, layer)).frames_of(layer).frames != rows.frames)
      return false;
    dumps.push_back(rows);
  }
  for (const Latency& dump : dumps) {
    for (const LatencyFrame& frame : dump.frames) {
      if (frame.present <= 0 || frame.present > kMaxTime) return false;
    }
  }
  return parse_uptime(text).value_or(0) >= 0 && parse_meminfo(text).pss.value_or(0) >= 0 &&
         parse_thermal(text).cpu.value_or(1) > 0 &&
         parse_uid_traffic(uid_traffic_lines(text, 0), 0) == parse_uid_traffic(text, 0);
}

}  // namespace frameowl::dumpsys
