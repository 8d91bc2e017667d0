#include "devices/ios/services/instruments.h"

namespace frameowl::devices::ios {

Channel::Channel(Instruments& instruments, const Service& service)
    : instruments_(&instruments),
      code_(instruments.open(service, instruments.options_.wait_limit.deadline())) {}

RawValue Channel::call(const std::string& selector, const DtxArguments& arguments) {
  return instruments_->call(code_, selector, arguments, instruments_->options_.wait_limit.deadline());
}

void Channel::sample(const std::string& selector, const DtxArguments& arguments) {
  announce(selector, call(selector, arguments));
}

bool Channel::request(const std::string& selector, const DtxArguments& arguments) {
  Instruments::OpenChannel& open = instruments_->channel(code_);
  if (open.requested_id != 0) return false;
  open.requested_selector = selector;
  open.requested_id =
      instruments_->send_call(code_, selector, arguments, true, instruments_->options_.wait_limit.deadline());
  return true;
}

void Channel::announce(const std::string& selector, RawValue value) {
  instruments_->enqueue(code_, {.selector = selector, .value = std::move(value)}, 0);
}

std::vector<RawEvent> Channel::await_push() {
  const Instruments::OpenChannel& open = instruments_->channel(code_);
  instruments_->wait_until([&] { return open.has_pushed || open.ended; },
                           instruments_->options_.wait_limit.deadline());
  if (!open.has_pushed) instruments_->channel(code_);
  std::vector<RawEvent> events;
  for (const Instruments::Queued& queued : instruments_->events_) {
    if (queued.event.channel == code_) events.push_back(queued.event);
  }
  return events;
}

void Channel::decode_raw_with(RawDecoder decoder) {
  instruments_->channel(code_).decode_raw = std::move(decoder);
}

void Channel::before_closing(const std::string& selector, const DtxArguments& arguments) {
  instruments_->channel(code_).farewells.push_back({selector, arguments});
}

void Channel::close() { instruments_->close(code_); }

}  // namespace frameowl::devices::ios
