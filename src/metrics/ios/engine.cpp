#include "metrics/ios/engine.h"

#include "metrics/projector/projector.h"

namespace frameowl::metrics::ios {
namespace {

// Reads no service yet, so every value is missing.
class Engine : public Deriver {
 public:
  explicit Engine(const Plan& plan) : projector_(plan) {}

  void feed(const RawEvent& /*event*/) override {}
  Tick publish(Nanos time) override { return projector_.publish(time); }
  Tick close(Nanos time) override { return projector_.close(time); }

 private:
  Projector projector_;
};

}  // namespace

std::unique_ptr<Deriver> make_engine(const Plan& plan) { return std::make_unique<Engine>(plan); }

}  // namespace frameowl::metrics::ios
