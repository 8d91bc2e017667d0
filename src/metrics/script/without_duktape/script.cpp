#include "metrics/script/script.h"

// For a system without Duktape's source: no script runs, since none could be stopped.
namespace frameowl::metrics {

Script::Script(std::string_view /*text*/) : budget_{.exceeded = true} {}
Script::~Script() { heap_ = nullptr; }

void Script::start_batch() {}
void Script::set(const std::string& /*global*/, double /*value*/) {}
std::optional<double> Script::call(const std::string& /*function*/) { return std::nullopt; }

}  // namespace frameowl::metrics
