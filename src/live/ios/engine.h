#pragma once

#include <memory>
#include <string>
#include <vector>

#include "live/deriver.h"
#include "model/live/ios_events.h"

namespace frameowl::metrics::ios {

std::unique_ptr<Deriver> make_engine(const Plan& plan);

// `metrics` are ids of the registry.
ios_events::Needs needs_of(const std::vector<std::string>& metrics);

}  // namespace frameowl::metrics::ios
