#pragma once

#include <string>

#include "capture_config/lint.h"

namespace frameowl::config {

inline const std::string kBuffer = "buffers { size_kb: 1024 fill_policy: DISCARD }\n";
inline const std::string kFrames =
    "data_sources { config { name: \"android.surfaceflinger.frametimeline\" } }\n";

inline std::string source(const std::string& name, const std::string& settings = "") {
  return "data_sources { config { name: \"" + name + "\" " + settings + " } }\n";
}

inline std::string ftrace(const std::string& settings = "") {
  return source("linux.ftrace", "ftrace_config { atrace_categories: \"view\" " + settings + " }");
}

// `lines` at the top of a config that has no problem.
inline std::string config_with(const std::string& lines) {
  return lines + "\n" + kBuffer + kFrames + ftrace();
}

// A config that has no problem, but for `settings` in its ftrace_config on line 1.
inline std::string config_with_ftrace(const std::string& settings) {
  return ftrace(settings) + kBuffer + kFrames;
}

inline std::optional<AndroidVersion> phone(int android) {
  return android == 0 ? std::nullopt : std::optional(android_version(android));
}

// "LINE SEVERITY RULE: MESSAGE" for each problem.
inline std::vector<std::string> problems_of(const std::string& text, int android = 0) {
  std::vector<std::string> lines;
  for (const Problem& problem : lint(text, phone(android)).problems) {
    lines.push_back(std::to_string(problem.line) +
                    (problem.severity == Severity::kError ? " error " : " warning ") +
                    std::string(problem.rule) + ": " + problem.message.english());
  }
  return lines;
}

}  // namespace frameowl::config
