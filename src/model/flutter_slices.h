#pragma once

#include <string_view>

// What Flutter's engine calls the steps of a frame.
namespace frameowl {

constexpr std::string_view kFlutterBuildSlice = "Animator::BeginFrame";
// The second lies inside the first, and later engines may have it alone.
constexpr std::string_view kFlutterRasterSlice = "GPURasterizer::Draw";
constexpr std::string_view kFlutterInnerRasterSlice = "Rasterizer::DoDraw";
// Its arguments StartTime and TargetTime are a frame's vsync and the next, in nanoseconds.
constexpr std::string_view kFlutterVsyncSlice = "VsyncProcessCallback";
// Readers keep the time between those two as this counter of the app.
constexpr std::string_view kFlutterBudgetCounter = "Frame budget (ms)";

}  // namespace frameowl
