#pragma once

#include <cmath>
#include <string>
#include <string_view>
#include <vector>

#include "app/lab/results.h"
#include "base/units.h"

namespace frameowl::lab {

constexpr std::size_t kMaxPlanBytes = 256 << 10;
constexpr double kMib = 1 << 20;

// The protocol's figures. docs/qualify.md explains each.
struct LabPlan {
  double guard_seconds = 45;
  double min_free_mib = 10240;

  // Empty for Fixture Lab as it comes with this program.
  std::string app;
  std::string source_digest;
  double expiry_seconds = 90;
  double admission_seconds = 5;
  double seal_seconds = 45;
  double max_run_kib = 2048;
  double max_request_kib = 20;

  std::string template_path;
  std::string template_sha256;
  double trace_seconds = 40;
  double min_trace_seconds = 39.5;
  double smoke_seconds = 2;
  double notice_seconds = 30;
  double sample_seconds = 0.2;
  double watch_seconds = 45;
  double max_rss_mib = 768;
  double max_output_mib = 128;
  double export_seconds = 120;
  double export_mib = 192;

  double workload_seconds = 35;
  double min_paired_seconds = 30;
  double tolerance_us = 100;
  double formula_percent = 1;

  double rounds = kRoundsNeeded;
  double round_seconds = 140;
  double apart_seconds = 600;
  double max_warmup_seconds = 3;
  double samples = 120;
  double min_valid = 119;
  double max_gap_seconds = 2;
  double min_source_hz = 1.8;
  double max_source_gap_seconds = 1;
  double settle_seconds = 4;
  double truth_percent = 5;
  double cpu_points = 2;
  double memory_mib = 20;

  std::vector<Candidate> candidates;
};

inline Nanos from_seconds(double seconds) { return std::llround(seconds * kSecond); }

// Reads TOML. `origin` names it in errors.
LabPlan parse_plan(std::string_view text, const std::string& origin);
// The template's path counts from the plan's folder.
LabPlan read_plan(const std::string& path);
// With every key, so that it means the same whatever the defaults become.
std::string to_toml(const LabPlan& plan);
std::vector<std::string> changes_from_defaults(const LabPlan& plan);

}  // namespace frameowl::lab
