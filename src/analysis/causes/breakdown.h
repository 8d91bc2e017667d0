#pragma once

#include <vector>

#include "analysis/causes/share_text.h"

namespace frameowl {

// Turns spans into shares by cause and culprit, in the order that Incident::breakdown promises.
// Shares too small to matter are left out.
std::vector<Share> break_down(const TraceView& view, const ShareText& text, const std::vector<Span>& spans);

}  // namespace frameowl
