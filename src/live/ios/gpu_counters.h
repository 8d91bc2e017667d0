#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "live/ios/context.h"
#include "live/script/script.h"

namespace frameowl::metrics::ios {

constexpr std::string_view kGpuCounterMetric = "ios.device.gpu.counter.source_native";

// Decodes the GPU's rows against the schema that the phone sent, and evaluates the schema's formulas on each.
// Until there are values, the reason tells the state: no-schema (reachable), then no-rows (schema ready).
class GpuCounters {
 public:
  explicit GpuCounters(Context& context) : context_(context) {}

  void feed(const RawEvent& event);

 private:
  struct Raw {
    std::string name;
    std::string normalized_name;
    bool cumulative = false;
  };
  struct Derived {
    std::string name;
    std::string function;
    Measured multiplier;
  };
  // Over the rows of one message, weighted by the time that each covers.
  struct Mean {
    double sum = 0;
    double seconds = 0;
    Measured failure = Measured::missing(reason::kWarmup);
  };
  // The ticks, then each raw counter.
  using Row = std::vector<std::uint64_t>;

  void read_schema(const RawValue& schema);
  void read_rows(const RawValue& message, Nanos arrival);
  void evaluate(const Row& before, const Row& row, std::vector<Mean>& means);
  void forget(std::string_view why);
  void miss(Nanos arrival, std::string_view why);

  Context& context_;
  std::vector<Raw> raw_;
  std::vector<Derived> derived_;
  // Null without a schema.
  std::unique_ptr<Script> script_;
  // By ring and source.
  std::map<std::pair<std::int64_t, std::int64_t>, Row> last_rows_;
  std::uint64_t sequence_ = 0;
};

}  // namespace frameowl::metrics::ios
