#pragma once

#include <span>
#include <string_view>

namespace frameowl::metrics {

struct Metric {
  std::string_view id;
  std::string_view title;
  std::string_view title_zh;
  std::string_view unit;
  // "app", "foreground-device" or "device".
  std::string_view scope;
  // The chart that it belongs on: frames, cpu, gpu, memory, disk, network, energy, battery, thermal or state.
  std::string_view group;
  std::string_view source;
  // With its version, such as "counter-rate.v1".
  std::string_view formula;
  std::string_view tells;
  std::string_view cannot_tell;
  // "lower" or "higher"; empty where neither is better.
  std::string_view better;
  // How a stretch of ticks becomes one number: "mean", "sum" or "last".
  std::string_view summary;
  // What its instances are, such as "core"; empty for a metric with one series.
  std::string_view instances;
  // The load of Fixture Lab that moves it, and "up" or "down". Empty if none does.
  std::string_view recipe;
  std::string_view direction;
  // False for one that only a file gives.
  bool live = true;
  // Shown in the terminal while recording, and on the first charts.
  bool headline = false;
  // False for one that is recorded only when a glob asks for it.
  bool by_default = true;
  // Which of its source's values is published at a tick, such as "sample-once.v1". Can be empty.
  std::string_view policy;
  std::string_view tells_zh;
  std::string_view cannot_tell_zh;

  std::string_view platform() const { return id.substr(0, id.find('.')); }
};

std::span<const Metric> registry();
// Null for an unknown id.
const Metric* find_metric(std::string_view id);

}  // namespace frameowl::metrics
