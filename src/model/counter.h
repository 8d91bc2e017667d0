#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/units.h"
#include "model/string_pool.h"

namespace frameowl {

// Each line gives the unit, then what a counter's `owner` and `name` are.
enum class CounterKind : std::uint8_t {
  kApp,            // as the app wrote it; pid; its name
  kCpuFrequency,   // kHz; CPU
  kCpuLimit,       // the highest frequency allowed, kHz; a CPU that stands for its cluster
  kCpuIdle,        // idle state, or -1 on leaving it; CPU
  kGpuFrequency,   // kHz; GPU
  kGpuMemory,      // bytes; pid, or 0 for the device
  kTemperature,    // degrees Celsius; the zone's name
  kCooling,        // cooling step, 0 for none; the cooling device's name
  kProcessMemory,  // bytes; pid; "rss", "anon", "file", "shmem" or "swap"
  kOomScore,       // oom_score_adj; pid
  kSystemMemory,   // bytes; "total", "free", "available", "buffers", "cached", "swap_total" or "swap_free"
  kPressure,       // stalled ns so far; "cpu_some", "cpu_full", "io_some", ... "memory_full"
  kEnergy,         // microjoules so far; the power rail's name
  kBattery,        // as its name says: "charge_uah", "current_ua", "percent" or "voltage_uv"
  kGpuCounter,     // as the driver gave it, for the time since the sample before; GPU; its name
};

struct CounterSample {
  Nanos time = 0;
  double value = 0;
};

struct Counter {
  CounterKind kind = CounterKind::kApp;
  std::int32_t owner = 0;
  StringId name = 0;
  // Sorted by time. A value holds until the next sample.
  std::vector<CounterSample> samples;

  // Missing before the first sample.
  std::optional<double> value_at(Nanos time) const;
  std::span<const CounterSample> samples_in(Interval window) const;
};

}  // namespace frameowl
