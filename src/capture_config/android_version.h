#pragma once

#include <optional>

namespace frameowl::config {

// The newest Perfetto release whose schema is built in.
constexpr int kNewestRelease = 58;

// Perfetto releases by their major number, both ends included.
struct Releases {
  int first = 0;
  int last = kNewestRelease;
};

struct AndroidVersion {
  int number = 0;
  // Android branches between releases and updates by quarter, so one version stands for several.
  Releases perfetto;
};

// Throws for a version that takes no text config.
AndroidVersion android_version(int number);

// The oldest Android whose every phone has `release`, if there is one.
std::optional<int> first_android_with(int release);

}  // namespace frameowl::config
