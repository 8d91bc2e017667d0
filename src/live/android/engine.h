#pragma once

#include <memory>

#include "live/deriver.h"

namespace frameowl::metrics::android {

std::unique_ptr<Deriver> make_engine(const Plan& plan);

}  // namespace frameowl::metrics::android
