#pragma once

// The files of data/, as they are.
namespace frameowl::metrics {

extern const char kIosRegistry[];
extern const char kAndroidRegistry[];

}  // namespace frameowl::metrics
