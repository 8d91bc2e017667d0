#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

#include "analysis/analyze.h"
#include "base/error.h"
#include "import/open_run.h"

// The first byte chooses how the file begins, so that each reader is reached at once.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  constexpr auto kStarts = std::to_array<std::string_view>({
      R"([{"ph":"B","name":"Animator::BeginFrame","ts":1,"pid":1,"tid":2},)",
      R"({"traceEvents":[],"stackFrames":{"1":{"name":"a","parent":2}},"samples":[{"ts":"1","sf":1})",
      R"({"devToolsSnapshot":true,"performance":{"flutterFrames":[{"build":1,"raster":2}],"traceBinary":[10,)",
      R"({"average_frame_build_time_millis":1,"frame_count":)",
      R"({"iterations":[{"time":1,"measures":[{"cpu":{"perName":{"mqt_js":1}},"fps":)",
      R"({"AppPackageName":"a","DataList":[{"TimeStamp":"900","IsDelete":false,"FrameDetails":{"FrameTimes":[16,)",
  });
  if (size == 0) return 0;
  const std::string text = std::string(kStarts[data[0] % kStarts.size()])
                               .append(reinterpret_cast<const char*>(data) + 1, size - 1);
  try {
    analyze(read_any_trace(open_memory(text), "file", 1), {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
