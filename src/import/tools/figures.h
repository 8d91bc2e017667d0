#pragma once

#include <optional>
#include <string>

#include "model/run.h"

namespace frameowl::tools {

// Of the values that are there.
struct Average {
  double sum = 0;
  double count = 0;

  void add(std::optional<double> value) {
    sum += value.value_or(0);
    count += value ? 1 : 0;
  }
  std::optional<double> total() const { return count > 0 ? std::optional(sum) : std::nullopt; }
  std::optional<double> mean() const { return count > 0 ? std::optional(sum / count) : std::nullopt; }
};

// Keeps a tool's own figure for the first process. `name` is an id of the catalog's numbers that has a
// `tool`.
inline void add_figure(Run& run, std::string name, std::optional<double> value,
                       std::optional<std::uint32_t> iteration = {}) {
  if (value) run.tallies.push_back({0, std::move(name), iteration, false, {*value}});
}

}  // namespace frameowl::tools
