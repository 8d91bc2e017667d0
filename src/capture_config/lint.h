#pragma once

#include <optional>

#include "capture_config/android_version.h"
#include "capture_config/document.h"

namespace frameowl::config {

constexpr std::size_t kMaxConfigBytes = std::size_t{1} << 20;

struct Linted {
  Document document;
  // By line.
  std::vector<Problem> problems;
};

// Checks a text config for one phone or, with none, for any. Throws for bytes that are no text config.
Linted lint(std::string_view text, std::optional<AndroidVersion> phone);

struct Fixed {
  std::string text;
  // With their lines in the text as it was.
  std::vector<Problem> repaired;
  std::vector<Problem> remaining;
};

// Makes each repair that leaves no choice. Comments and layout stay.
Fixed fix(std::string_view text, std::optional<AndroidVersion> phone);

}  // namespace frameowl::config
