#pragma once

#include <string_view>

// What can be made to go wrong in the simulated lab. docs/qualify.md gives the reason that each must lead to.
namespace frameowl::sim::lab_fault {

// Of xctrace.
constexpr std::string_view kNoStartNotice = "no-start-notice";
constexpr std::string_view kDisconnect = "disconnect";
constexpr std::string_view kMetadataOnly = "metadata-only";
constexpr std::string_view kFrameOff = "frame-off";
constexpr std::string_view kTwoDisplays = "two-displays";
// Of the phone and the app.
constexpr std::string_view kHalfWrittenRun = "half-written-run";
constexpr std::string_view kExpiredRequest = "expired-request";
constexpr std::string_view kSecondClaim = "second-claim";
constexpr std::string_view kRevivedProcess = "revived-process";
constexpr std::string_view kChangedOldFile = "changed-old-file";
constexpr std::string_view kLowSpace = "low-space";
constexpr std::string_view kThirdRound = "third-round";
constexpr std::string_view kWrongMetric = "wrong-metric";
constexpr std::string_view kHeavyProfiler = "heavy-profiler";

constexpr std::string_view kAll[] = {kNoStartNotice,  kDisconnect,     kMetadataOnly,   kFrameOff,
                                     kTwoDisplays,    kHalfWrittenRun, kExpiredRequest, kSecondClaim,
                                     kRevivedProcess, kChangedOldFile, kLowSpace,       kThirdRound,
                                     kWrongMetric,    kHeavyProfiler};

}  // namespace frameowl::sim::lab_fault
