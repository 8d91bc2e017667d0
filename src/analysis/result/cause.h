#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "base/message.h"

namespace frameowl {

// The place of an entry in the catalog's table "causes". A later entry needs no name here: see cause_named.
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
// For sets and sums by cause.
constexpr std::size_t kMostCauses = 32;

// The parts of Cause::kUiWork: places in the table "ui-phases".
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

struct CauseInfo {
  // As the outputs spell it, such as "shader-compile".
  std::string_view id;
  // For people, such as "Compiling shaders".
  Message title;
  Message usual_fix;
  // Causes of one family share a colour, such as "render".
  std::string_view colour;
  // The sources that it takes to see it. Of "a|b", either will do.
  std::vector<std::string_view> needs;
  // The beginnings of the names of slices that are this cause.
  std::vector<std::string_view> slices;
};

const CauseInfo& info_of(Cause cause);
const CauseInfo& info_of(UiPhase phase);
std::optional<Cause> cause_named(std::string_view id);
std::optional<UiPhase> phase_named(std::string_view id);

// In the catalog's order.
std::vector<Cause> all_causes();
std::vector<UiPhase> all_ui_phases();
// The same without kUnknown.
std::vector<Cause> causes_besides(const std::vector<Cause>& left_out);
// Those that cannot be seen with the sources that a run has.
std::vector<Cause> causes_unseen(const std::function<bool(std::string_view source)>& has);

}  // namespace frameowl
