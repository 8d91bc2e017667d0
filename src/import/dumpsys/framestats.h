#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "model/surface.h"

// The table of frames in `dumpsys gfxinfo PACKAGE framestats`. Times are on the phone's monotonic clock.
namespace frameowl::dumpsys {

// A window keeps this many frames.
constexpr std::size_t kFramestatsRows = 120;

// Where the columns stand. Nearly each version of Android has added some.
class FramestatsLayout {
 public:
  // Empty unless the line is such a table's header.
  static std::optional<FramestatsLayout> of(std::string_view header);

  // Also a damaged one.
  bool is_row(std::string_view line) const;
  // Empty unless the line has a whole number for each column.
  std::optional<RenderedFrame> parse_row(std::string_view line) const;

 private:
  static constexpr std::size_t kKnownColumns = 18;

  std::array<std::optional<std::size_t>, kKnownColumns> places_;
  std::size_t width_ = 0;
};

}  // namespace frameowl::dumpsys
