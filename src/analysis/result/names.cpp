#include <array>

#include "analysis/result/app.h"
#include "analysis/result/bound.h"

namespace frameowl {
namespace {

template <class Enum, class... Names>
std::string_view pick(Enum value, Names... names) {
  return std::array{std::string_view(names)...}[static_cast<std::size_t>(value)];
}

}  // namespace

std::string_view name_of(FrameSource source) {
  return pick(source, "timeline", "choreographer", "swap", "engine", "framestats", "latency", "display");
}
std::string_view name_of(Verdict verdict) {
  return pick(verdict, "on-time", "late", "dropped", "stuffed", "unknown");
}
std::string_view name_of(Blame blame) { return pick(blame, "", "app", "compositor"); }
std::string_view name_of(Startup::Kind kind) { return pick(kind, "cold", "warm", "hot", "unknown"); }
std::string_view name_of(Bound::Kind kind) { return pick(kind, "capped", "cpu", "gpu", "unknown"); }
std::string_view name_of(Bound::Cap cap) { return pick(cap, "", "timer", "vsync", "display", "unknown"); }
std::string_view name_of(Pace::Basis basis) {
  return pick(basis, "none", "target", "display", "kept", "video", "least");
}
std::string_view name_of(Incident::Kind kind) { return pick(kind, "frame", "stall"); }

}  // namespace frameowl
