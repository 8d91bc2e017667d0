#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

namespace frameowl {

enum class Cause : std::uint8_t {
  kUiWork,
  kRenderWork,
  kShaderCompile,
  kTextureUpload,
  kBinder,
  kLock,
  kGc,
  kIo,
  kJit,
  kSleep,
  kCpuContention,
  kSlowCpu,
  kBufferWait,
  kGpu,
  kCompositor,
  kMemoryPressure,
  kUnknown,
};
constexpr std::size_t kCauseCount = static_cast<std::size_t>(Cause::kUnknown) + 1;

// In order, and without kUnknown.
std::vector<Cause> causes_besides(const std::vector<Cause>& left_out);

// The parts of Cause::kUiWork.
enum class UiPhase : std::uint8_t {
  kOther,
  kInput,
  kAnimation,
  kRecomposition,
  kInflation,
  kLayout,
  kDraw,
  kList
};
constexpr std::size_t kUiPhaseCount = static_cast<std::size_t>(UiPhase::kList) + 1;

struct CauseInfo {
  // As the outputs spell it, such as "shader-compile".
  std::string_view id;
  // For people, such as "Compiling shaders".
  std::string_view title;
  std::string_view usual_fix;
};

const CauseInfo& info_of(Cause cause);
const CauseInfo& info_of(UiPhase phase);

}  // namespace frameowl
