#include "live/ios/graphics.h"

#include <fmt/format.h>

#include <utility>

#include "live/deriver.h"

namespace frameowl::metrics::ios {
namespace {

constexpr std::pair<std::string_view, std::string_view> kGauges[] = {
    {"ios.foreground.gpu.device_utilization", "Device Utilization %"},
    {"ios.foreground.gpu.renderer_utilization", "Renderer Utilization %"},
    {"ios.foreground.gpu.tiler_utilization", "Tiler Utilization %"},
};

void require_version(const Message& what, const RawValue& named, std::string_view known) {
  if (!named.is_null() && named.text() != known) throw unknown_to_this_program(what, named.text());
}

// Integers are compared as such, since a double cannot tell large ones apart.
bool rises(const RawValue& before, const RawValue& after) {
  if (before.kind() == RawValue::Kind::kInteger && after.kind() == RawValue::Kind::kInteger) {
    return *after.integer() > *before.integer();
  }
  return before.is_null() || *after.number() > *before.number();
}

}  // namespace

Graphics::Graphics(Context& context)
    : context_(context),
      fps_(context.projector.slot("ios.foreground.core_animation.fps")),
      memory_(context.projector.slot("ios.device.gpu.memory_in_use")) {
  for (std::size_t i = 0; i < std::size(kGauges); ++i) {
    context.projector.produce(kGauges[i].first, [this, i](const Projector::Moment& moment, Sample& sample) {
      produce(i, moment, sample);
    });
  }
}

bool Graphics::concerns(const RawEvent& event) const {
  return event.source == ios_events::kGraphics || (binding_ && event.channel == binding_->channel);
}

void Graphics::clear(std::string_view why) {
  slot_.reset();
  why_ = why;
}

void Graphics::unbind(std::string_view why) {
  binding_.reset();
  clear(why);
}

void Graphics::bind(const RawEvent& event) {
  const RawValue& value = event.value;
  require_version(say("formula"), value["formula"], kGaugeFormula);
  require_version(say("policy"), value["policy"], kGaugePolicy);
  if (!binding_ || binding_->channel != event.channel) order_ = {};
  binding_ = Binding{event.channel,
                     value["scope"].text() == "foreground-device",
                     value["pid"].integer(),
                     value["generation"].integer(),
                     value["epoch"].integer(),
                     value["reconnects"].integer()};
  order_.sequence = std::max(order_.sequence, event.sequence);
  clear(reason::kWarmup);
}

std::string_view Graphics::check_order(const RawEvent& event) {
  const std::uint64_t sequence = std::exchange(order_.sequence, std::max(order_.sequence, event.sequence));
  const Nanos arrival = std::exchange(order_.arrival, std::max(order_.arrival, event.arrival));
  if (event.sequence <= sequence || event.arrival < arrival) return reason::kOutOfOrder;
  return event.sequence == sequence + 1 ? std::string_view() : reason::kEventsLost;
}

// A phone need not send a stamp. One that it sends must rise above every earlier one.
std::string_view Graphics::check_stamp(const RawValue& stamp) {
  if (stamp.is_null()) return {};
  if (!std::isfinite(stamp.number().value_or(NAN)) || !rises(order_.stamp, stamp)) return reason::kOutOfOrder;
  order_.stamp = stamp;
  return {};
}

std::string_view Graphics::check_message(const RawEvent& event) {
  if (!binding_ || event.source != ios_events::kGraphics || event.channel != binding_->channel) {
    return reason::kWrongSource;
  }
  const std::string_view order = check_order(event);
  const std::string_view stamp = check_stamp(event.value["XRVideoCardRunTimeStamp"]);
  if (!order.empty()) return order;
  if (!event.selector.empty() || !binding_->has_scope) return reason::kWrongSource;
  if (!event.decoded || event.value.kind() != RawValue::Kind::kDictionary) return reason::kUndecoded;
  return stamp;
}

std::string_view Graphics::check_target() const {
  const Target& target = context_.target;
  const bool same = binding_->pid == target.pid && binding_->generation == target.generation &&
                    binding_->epoch == target.epoch && binding_->reconnects == context_.reconnects;
  if (!same) return reason::kTargetChanged;
  return target.in_front() ? std::string_view() : reason::kNotForeground;
}

Measured Graphics::feed(const RawEvent& event) {
  if (event.source == ios_events::kGraphics && event.selector == ios_events::kBinding) {
    bind(event);
    return {};
  }
  const Nanos time = context_.time_of(event);
  if (const std::string_view violation = check_message(event); !violation.empty()) {
    clear(violation);
    fps_.clear(violation);
    memory_.clear(violation);
    return {};
  }
  memory_.set(time, amount(event.value, "In use system memory"));
  const bool is_first = !std::exchange(order_.had_sample, true);
  if (const std::string_view violation = check_target(); !violation.empty()) {
    clear(violation);
    return {};
  }
  slot_ = Source{{}, event.sequence, time};
  for (std::size_t i = 0; i < std::size(kGauges); ++i) {
    slot_->values[i] = at_most(amount(event.value, kGauges[i].second), 100);
  }
  // The first sample has no earlier one to count frames from, and says 0.
  const Measured fps =
      is_first ? Measured::missing(reason::kWarmup) : amount(event.value, "CoreAnimationFramesPerSecond");
  fps_.set(time, fps, 1);
  return fps;
}

void Graphics::produce(std::size_t gauge, const Projector::Moment& moment, Sample& sample) const {
  Receipt& receipt = sample.receipt.emplace();
  receipt.policy = kGaugePolicy;
  receipt.formula = kGaugeFormula;
  if (!moment.blocked.empty() || !slot_) {
    sample.value = Measured::missing(moment.blocked.empty() ? why_ : moment.blocked);
    return;
  }
  const Nanos age = moment.time - slot_->arrival;
  receipt.source_id = fmt::format("{}/{}/{}/{}", ios_events::kGraphics, context_.reconnects,
                                  binding_->channel, slot_->sequence);
  receipt.age = age;
  receipt.novel = !slot_->published;
  sample.value = age < 0            ? Measured::missing(reason::kOutOfOrder)
                 : age > kMaxAge    ? Measured::missing(reason::kStale)
                 : slot_->published ? Measured::missing(reason::kNoNewSample)
                                    : slot_->values[gauge];
}

void Graphics::published(Nanos time) {
  if (slot_ && time >= slot_->arrival && time - slot_->arrival <= kMaxAge) slot_->published = true;
}

}  // namespace frameowl::metrics::ios
