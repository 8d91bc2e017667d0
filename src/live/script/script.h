#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.h"

struct duk_hthread;

namespace frameowl::metrics {

// Formulas in JavaScript (ES5) from a source that is not trusted. They get arithmetic and Math, but no input,
// output, clock or randomness, and their steps and memory are limited.
class Script {
 public:
  struct Budget {
    // Of 1024 steps each.
    int turns = 0;
    Nanos deadline = 0;
    std::size_t bytes = 0;
    bool exceeded = false;
  };

  explicit Script(std::string_view text);
  Script(const Script&) = delete;
  Script& operator=(const Script&) = delete;
  ~Script();

  // It did not load, or has passed a limit. Nothing works from then on.
  bool broken() const { return budget_.exceeded; }
  // The calls that follow share one limit of time, for the few steps that are slow.
  void start_batch();
  void set(const std::string& global, double value);
  // Empty if there is no such function, or it throws. NaN if it returns anything but a number.
  std::optional<double> call(const std::string& function);

 private:
  Budget budget_;
  duk_hthread* heap_ = nullptr;
};

}  // namespace frameowl::metrics
