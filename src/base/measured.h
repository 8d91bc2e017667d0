#pragma once

#include <optional>
#include <string_view>

namespace frameowl {

// A number, or the reason why there is none. A value that was not measured is never 0.
class Measured {
 public:
  Measured() = default;
  Measured(double value) : value_(value) {}

  // `reason` is a string literal, such as "too-few-frames".
  static Measured missing(std::string_view reason) {
    Measured result;
    result.reason_ = reason;
    return result;
  }

  explicit operator bool() const { return value_.has_value(); }
  double operator*() const { return value_.value(); }
  std::string_view reason() const { return reason_; }

 private:
  std::optional<double> value_;
  std::string_view reason_ = "unsupported";
};

}  // namespace frameowl
