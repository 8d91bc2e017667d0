#pragma once

#include <string>
#include <vector>

#include "app/phones/android_phones.h"
#include "devices/android/adb/shell.h"
#include "import/dumpsys/app_status.h"

// One step of an Android phone's measurement: what each source says of the same few seconds.
namespace frameowl::phones {

enum class MeasuredLoad : std::uint8_t { kNothing, kRecording, kCauses };

struct MeasuredStep {
  double seconds = 0;
  // In percent of one core: all that the phone ran but the app, and the app.
  Measured cpu_outside_app;
  Measured cpu_of_app;
  // Counts of frames. Those of the renderer are missing for an app that draws into a SurfaceView.
  Measured by_gfxinfo;
  Measured by_graphicsstats;
  Measured by_presents = Measured::missing("not-recorded");
  Measured by_trace = Measured::missing("not-recorded");
};

// Throws if the load cannot be started, and when it is stopped.
MeasuredStep measure_step(const AndroidPhones& platform, const std::string& id, const dumpsys::Package& app,
                          MeasuredLoad load, Nanos length, const Cancellation& stop);

}  // namespace frameowl::phones
