#pragma once

#include <optional>

#include "capture_config/android_version.h"
#include "capture_config/problem.h"

namespace frameowl::config {

// Collects the problems of one text, as they are for one phone or, with none, for any.
class Report {
 public:
  static constexpr std::size_t kMaxProblems = 1000;

  Report(std::string_view text, std::optional<AndroidVersion> phone);

  void add(Severity severity, std::size_t at, std::string_view rule, Message message, Repair repair = {});
  void error(std::size_t at, std::string_view rule, Message message, Repair repair = {});
  void warn(std::size_t at, std::string_view rule, Message message, Repair repair = {});

  // Reports `what` unless the phone's Perfetto is sure to be among `releases`. Returns whether it is.
  bool require(Releases releases, std::size_t at, const Message& what, const Repair& repair = {});

  // Warns that `what` does nothing before Android `version`, if the phone is older.
  void warn_before_android(int version, std::size_t at, const Message& what);

  bool phone_is_before(int version) const { return phone_ && phone_->number < version; }
  bool full() const { return problems_.size() > kMaxProblems; }
  std::string_view text() const { return text_; }
  // '\n', or '\r' in a text that has no other line end.
  char line_end() const { return line_end_; }
  std::size_t line_of(std::size_t at) const;
  std::size_t line_start(std::size_t at) const { return line_starts_[line_of(at) - 1]; }
  // The blanks that start the line of `at`.
  std::string_view indent_of(std::size_t at) const;

  // In the order in which they were added.
  std::vector<Problem>& problems() { return problems_; }

 private:
  std::string_view text_;
  std::optional<AndroidVersion> phone_;
  char line_end_;
  std::vector<std::size_t> line_starts_ = {0};
  std::vector<Problem> problems_;
};

}  // namespace frameowl::config
