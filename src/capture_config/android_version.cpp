#include "capture_config/android_version.h"

#include <array>

#include "base/error.h"

namespace frameowl::config {
namespace {

constexpr std::array<AndroidVersion, 7> kVersions = {{
    {10, {3, 3}},
    {11, {4, 4}},
    {12, {15, 16}},
    {13, {25, 26}},
    {14, {34, 35}},
    {15, {46, 49}},
    {16, {49, kNewestRelease}},
}};

// Larger numbers are API levels.
constexpr int kLargestVersion = 20;

}  // namespace

AndroidVersion android_version(int number) {
  if (number < kVersions.front().number) {
    throw Error(Error::Kind::kUsage, say("Android {} takes no text config", number),
                say("Give a version from 10 on. On an older phone, record with atrace."));
  }
  if (number > kLargestVersion) {
    throw Error(Error::Kind::kUsage, say("there is no Android {}", number),
                say("Give the version, such as 14, not the API level."));
  }
  if (number > kVersions.back().number) return {number, kVersions.back().perfetto};
  return kVersions.at(number - kVersions.front().number);
}

std::optional<int> first_android_with(int release) {
  for (const AndroidVersion& version : kVersions) {
    if (version.perfetto.first >= release) return version.number;
  }
  return std::nullopt;
}

}  // namespace frameowl::config
