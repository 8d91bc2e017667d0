#include "devices/ios/services/instruments.h"

#include "devices/ios/codec/archive.h"
#include "devices/ios/codec/binary_plist.h"
#include "devices/ios/link/faults.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::int32_t kControlChannel = 0;
constexpr const char* kPublish = "_notifyOfPublishedCapabilities:";
constexpr const char* kCancel = "_channelCanceled:";
constexpr std::size_t kMaxQueuedEvents = 10'000;
constexpr std::size_t kMaxQueuedBytes = 16 << 20;

// Compression is declined because only its use for kernel traces is known; what comes compressed is read.
RawValue host_capabilities() {
  return RawValue::dictionary(
      {{"com.apple.private.DTXBlockCompression", 0},
       {"com.apple.private.DTXConnection", 1},
       {"com.apple.instruments.client.processcontrol.capability.terminationCallback", 1}});
}

RawValue payload_value(const DtxMessage& message) {
  if (message.payload.empty()) return {};
  if (message.kind == DtxKind::kData && !is_binary_plist(message.payload))
    return RawValue::data(message.payload);
  return unarchive(message.payload);
}

// The phone negates the codes of the channels that the host opened.
std::int32_t host_code(std::int32_t code) { return static_cast<std::int32_t>(std::abs(std::int64_t{code})); }

LinkError not_offered(const Service& service) {
  return {kServiceMissing, say("the phone does not offer {}", service.channel)};
}

void require_no_error(const DtxMessage& reply, const RawValue& value, const std::string& selector) {
  if (reply.kind != DtxKind::kError && value.class_name() != "NSError") return;
  const RawValue& details = value["NSUserInfo"];
  std::string reason = value.text() + details["NSLocalizedDescription"].text();
  if (const std::string& more = details["NSLocalizedFailureReason"].text(); !more.empty())
    reason += " " + more;
  throw Refusal(
      say("the phone refused {} ({})", selector, (reason.empty() ? say("no reason given") : reason)), value);
}

}  // namespace

Refusal::Refusal(Message cause, const RawValue& error)
    : LinkError(kRefused, std::move(cause)),
      domain(error["NSDomain"].text()),
      code(error["NSCode"].integer().value_or(0)) {}

Instruments::Instruments(Stream stream, LinkOptions options)
    : stream_(std::move(stream)), options_(std::move(options)) {
  stream_->rename(say("Instruments on the phone"));
  const Deadline deadline = options_.wait_limit.deadline();
  send_call(kControlChannel, kPublish, {host_capabilities()}, false, deadline);
  wait_until([&] { return capabilities_.has_keys(); }, deadline);
}

// A cancellation spoils nothing: unsent bytes stay queued, and a late reply is ignored.
template <class Action>
void Instruments::guarded(const Action& action) {
  if (failure_) std::rethrow_exception(failure_);
  if (!stream_) throw LinkError(kDisconnected, say("the connection to Instruments was closed"));
  try {
    action();
  } catch (const LinkError& error) {
    if (!error.is(kCancelled)) failure_ = std::current_exception();
    throw;
  }
}

std::int32_t Instruments::open(const Service& service, const Deadline& deadline) {
  const std::int32_t code = ++last_code_;
  channels_[code] = {service};
  try {
    call(kControlChannel,
         "_requestChannelWithCode:identifier:", DtxArguments().int32(code).object(service.channel), deadline);
  } catch (const LinkError& error) {
    channels_.erase(code);
    if (!error.is(kRefused)) throw;
    throw not_offered(service);
  }
  return code;
}

void Instruments::close(std::int32_t code) {
  if (!channels_.contains(code)) return;
  const Deadline deadline(options_.wait_limit.timeout, nullptr);
  for (const Farewell& farewell : std::exchange(channels_.at(code).farewells, {})) {
    try {
      RawValue result = call(code, farewell.selector, farewell.arguments, deadline);
      if (!result.is_null()) enqueue(code, {.selector = farewell.selector, .value = std::move(result)}, 0);
    } catch (const LinkError& error) {
      // A service that never started may refuse to stop.
      if (!error.is(kRefused) && !error.is(kServiceMissing)) throw;
    }
  }
  if (!std::exchange(channels_.at(code).ended, true)) {
    call(kControlChannel, kCancel, DtxArguments().int32(code), deadline);
  }
  channels_.erase(code);
}

void Instruments::close() {
  while (!channels_.empty()) close(channels_.begin()->first);
  stream_.reset();
}

void Instruments::close(const Service& service) {
  std::vector<std::int32_t> codes;
  for (const auto& [code, open] : channels_) {
    if (open.service.source == service.source) codes.push_back(code);
  }
  for (const std::int32_t code : codes) close(code);
}

bool Instruments::is_open(std::int32_t code) const {
  const auto found = channels_.find(code);
  return found != channels_.end() && !found->second.ended;
}

// A phone grants a channel to a service that it lacks, and then cancels it.
Instruments::OpenChannel& Instruments::channel(std::int32_t code) {
  if (is_open(code)) return channels_.at(code);
  if (!channels_.contains(code)) throw LinkError(kRefused, say("the Instruments service has been closed"));
  const Service& service = channels_.at(code).service;
  if (capabilities_[service.channel].is_null()) throw not_offered(service);
  throw LinkError(kRefused, say("the phone ended {}", service.channel));
}

std::uint32_t Instruments::send_call(std::int32_t code, const std::string& selector,
                                     const DtxArguments& arguments, bool wants_reply,
                                     const Deadline& deadline) {
  const DtxMessage message{++last_id_,       0, code, wants_reply, DtxKind::kCall, arguments.encode(),
                           archive(selector)};
  if (options_.transcript) note(Direction::kSent, code, selector, decode_dtx_arguments(message.arguments));
  guarded([&] { stream_->write(encode_dtx(message), deadline); });
  return message.id;
}

RawValue Instruments::call(std::int32_t code, const std::string& selector, const DtxArguments& arguments,
                           const Deadline& deadline) {
  if (code != kControlChannel) channel(code);
  reply_.reset();
  awaited_id_ = send_call(code, selector, arguments, true, deadline);
  const auto cancelled = [&] { return code != kControlChannel && !is_open(code); };
  wait_until([&] { return reply_.has_value() || cancelled(); }, deadline);
  if (!reply_ || (reply_->kind == DtxKind::kError && cancelled())) channel(code);
  const DtxMessage reply = *std::exchange(reply_, std::nullopt);
  RawValue value = payload_value(reply);
  note(Direction::kReceived, code, selector, value);
  require_no_error(reply, value, selector);
  return value;
}

void Instruments::wait_until(const std::function<bool()>& done, const Deadline& deadline) {
  guarded([&] {
    while (!done()) {
      deadline.check(stream_->peer());
      pump(deadline);
    }
  });
}

std::optional<RawEvent> Instruments::next_event(Nanos wait) {
  const Nanos end = steady_now() + wait;
  while (events_.empty() && stream_) {
    const Nanos probe_at = last_heard_ + options_.wait_limit.timeout / 2;
    guarded([&] { pump(options_.wait_limit.within(std::min(end, probe_at) - steady_now())); });
    if (events_.empty()) check_alive();
    if (steady_now() >= end) break;
  }
  if (events_.empty()) return std::nullopt;
  Queued oldest = std::move(events_.front());
  events_.pop_front();
  queued_bytes_ -= oldest.wire_size;
  return std::move(oldest.event);
}

void Instruments::linger(Nanos length) {
  const Deadline deadline(length, nullptr);
  guarded([&] {
    while (!deadline.passed()) pump(deadline);
  });
}

void Instruments::check_alive() {
  const Nanos half = options_.wait_limit.timeout / 2;
  if (steady_now() - last_heard_ < half) return;
  const Deadline deadline = options_.wait_limit.within(half);
  if (!is_open(probe_code_)) probe_code_ = open(kDeviceInfo, deadline);
  call(probe_code_, "machTimeInfo", {}, deadline);
}

void Instruments::pump(const Deadline& deadline) {
  std::string bytes;
  if (!stream_->read_some(bytes, deadline)) return;
  arrival_ = options_.clock();
  last_heard_ = steady_now();
  decoder_.feed(bytes);
  while (std::optional<DtxMessage> message = decoder_.next()) dispatch(std::move(*message));
  if (stream_->queued() > 0) stream_->write({}, options_.wait_limit.deadline());
}

// Each side numbers its own messages, so an id is ours only in an odd turn of a conversation.
void Instruments::dispatch(DtxMessage message) {
  if (message.wants_reply) stream_->queue(encode_dtx(message.reply()));
  if (message.conversation % 2 == 1) {
    if (message.id != awaited_id_) return handle_answer(message);
    reply_ = std::move(message);
  } else if (message.channel == kControlChannel) {
    handle_control(message);
  } else {
    handle_push(message);
  }
}

void Instruments::handle_answer(const DtxMessage& message) {
  for (auto& [code, open] : channels_) {
    if (open.requested_id == 0 || open.requested_id != message.id) continue;
    open.requested_id = 0;
    RawEvent event{.selector = open.requested_selector};
    try {
      event.value = payload_value(message);
    } catch (const LinkError&) {
      event.value = RawValue::data(message.payload);
      event.decoded = false;
    }
    note(Direction::kReceived, code, event.selector, event.value);
    return enqueue(code, std::move(event), message.payload.size());
  }
}

void Instruments::handle_control(const DtxMessage& message) {
  if (message.kind != DtxKind::kCall) return;
  const std::string selector = unarchive(message.payload).text();
  const RawValue arguments = decode_dtx_arguments(message.arguments);
  note(Direction::kReceived, kControlChannel, selector, arguments);
  if (selector == kPublish) capabilities_ = arguments.at(0);
  if (selector == kCancel) {
    const std::int32_t code = host_code(static_cast<std::int32_t>(arguments.at(0).integer().value_or(0)));
    if (!is_open(code)) return;
    channels_.at(code).ended = true;
    enqueue(code, {.selector = selector, .value = arguments}, 0);
  }
}

void Instruments::handle_push(const DtxMessage& message) {
  const std::int32_t code = host_code(message.channel);
  if (!channels_.contains(code) || message.payload.empty()) return;
  OpenChannel& open = channels_.at(code);
  open.has_pushed = true;
  RawEvent event;
  try {
    if (message.kind == DtxKind::kCall) {
      event = {.selector = unarchive(message.payload).text(),
               .value = decode_dtx_arguments(message.arguments)};
    } else if (open.decode_raw && !is_binary_plist(message.payload)) {
      event.value = open.decode_raw(message.payload);
      if (event.value.is_null()) return;
    } else {
      event.value = unarchive(message.payload);
    }
  } catch (const LinkError&) {
    event = {.value = RawValue::data(message.arguments + message.payload), .decoded = false};
  }
  note(Direction::kReceived, code, event.selector, event.value);
  enqueue(code, std::move(event), message.arguments.size() + message.payload.size());
}

void Instruments::enqueue(std::int32_t code, RawEvent event, std::size_t wire_size) {
  const auto open = channels_.find(code);
  if (open == channels_.end()) return;
  event.source = open->second.service.source;
  event.channel = code;
  event.sequence = ++open->second.sequence;
  event.arrival = arrival_;
  // The oldest go first if nobody takes them; the gap in their sequence numbers tells of it.
  while (events_.size() >= kMaxQueuedEvents || queued_bytes_ > kMaxQueuedBytes) {
    queued_bytes_ -= events_.front().wire_size;
    events_.pop_front();
  }
  queued_bytes_ += wire_size;
  events_.push_back({std::move(event), wire_size});
}

void Instruments::note(Direction direction, std::int32_t code, const std::string& selector,
                       const RawValue& value) const {
  if (!options_.transcript) return;
  const auto open = channels_.find(code);
  options_.note(kInstrumentsLayer, direction,
                RawValue::dictionary({{"source", open == channels_.end() ? "" : open->second.service.source},
                                      {"selector", selector},
                                      {"value", value}}));
}

}  // namespace frameowl::devices::ios
