#pragma once

#include <string_view>

#include "base/message.h"

// Why a value is missing. data/reasons.txt has the words, and docs/metrics.md explains them.
namespace frameowl::metrics::reason {

constexpr std::string_view kWarmup = "warmup";
constexpr std::string_view kStale = "stale";
constexpr std::string_view kNoNewSample = "no-new-sample";
constexpr std::string_view kReset = "reset";
constexpr std::string_view kDisconnected = "disconnected";
constexpr std::string_view kNotRunning = "not-running";
constexpr std::string_view kNotForeground = "not-foreground";
constexpr std::string_view kUnsupported = "unsupported";
constexpr std::string_view kUndecoded = "undecoded";
constexpr std::string_view kNotANumber = "not-a-number";
constexpr std::string_view kOutOfRange = "out-of-range";
constexpr std::string_view kEventsLost = "events-lost";
constexpr std::string_view kNoFrames = "no-frames";
constexpr std::string_view kTooFewValues = "too-few-values";
constexpr std::string_view kOnCable = "on-cable";
constexpr std::string_view kOutOfOrder = "out-of-order";
constexpr std::string_view kWrongSource = "wrong-source";
constexpr std::string_view kTargetChanged = "target-changed";
constexpr std::string_view kRefused = "refused";
constexpr std::string_view kTraceBusy = "trace-busy";
constexpr std::string_view kNoDisplayEvents = "no-display-events";
constexpr std::string_view kNoSchema = "no-schema";
constexpr std::string_view kNoRows = "no-rows";
constexpr std::string_view kFormulaFailed = "formula-failed";
constexpr std::string_view kNoLayer = "no-layer";
constexpr std::string_view kRunEnded = "run-ended";
constexpr std::string_view kDamaged = "damaged";

}  // namespace frameowl::metrics::reason

namespace frameowl::metrics {

// Whether a sample that is missing for this reason was due.
bool is_loss(std::string_view reason);
// An id that the table lacks stands for itself.
Message words_of_reason(std::string_view reason);

}  // namespace frameowl::metrics
