#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

constexpr std::string_view kGaugeFormula = "device-gpu-gauge.v2";
constexpr std::string_view kGaugePolicy = "device-gpu-source-once.v1";

// The graphics channel: the three GPU gauges, which share one slot, Core Animation's FPS and GPU memory.
class Graphics {
 public:
  explicit Graphics(Context& context);

  // Also an event of another service that claims this one's channel.
  bool concerns(const RawEvent& event) const;
  // Returns Core Animation's FPS, if the event has it.
  Measured feed(const RawEvent& event);
  void target_moved() { clear(binding_ ? reason::kWarmup : why_); }
  // The channel has ended.
  void unbind(std::string_view why);
  // After each tick.
  void published(Nanos time);

 private:
  struct Binding {
    std::int32_t channel = 0;
    bool has_scope = false;
    std::optional<std::int64_t> pid;
    std::optional<std::int64_t> generation;
    std::optional<std::int64_t> epoch;
    std::optional<std::int64_t> reconnects;
  };
  // The highest so far on this channel.
  struct Order {
    std::uint64_t sequence = 0;
    Nanos arrival = -kMaxTime;
    RawValue stamp;
    bool had_sample = false;
  };
  struct Source {
    std::array<Measured, 3> values;
    std::uint64_t sequence = 0;
    Nanos arrival = 0;
    bool published = false;
  };

  // Empties the slot. `why` is published until the next source.
  void clear(std::string_view why);
  void bind(const RawEvent& event);
  // Each returns the violation, or nothing.
  std::string_view check_order(const RawEvent& event);
  std::string_view check_stamp(const RawValue& stamp);
  std::string_view check_message(const RawEvent& event);
  std::string_view check_target() const;
  void produce(std::size_t gauge, const Projector::Moment& moment, Sample& sample) const;

  Context& context_;
  Slot& fps_;
  Slot& memory_;
  std::optional<Binding> binding_;
  Order order_;
  std::optional<Source> slot_;
  std::string_view why_ = reason::kWarmup;
};

}  // namespace frameowl::metrics::ios
