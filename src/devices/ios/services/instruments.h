#pragma once

#include <deque>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "devices/ios/codec/dtx.h"
#include "devices/ios/link/options.h"
#include "devices/ios/services/service_names.h"
#include "devices/wire/fault.h"
#include "devices/wire/stream.h"
#include "model/raw_event.h"

namespace frameowl::devices::ios {

class Instruments;

// An NSError that the phone answered with.
class Refusal : public LinkError {
 public:
  Refusal(Message cause, const RawValue& error);

  std::string domain;
  std::int64_t code = 0;
};

// One service on an Instruments connection, which must outlive it.
class Channel {
 public:
  // Turns a push that is not an archive into its event's value. Null drops the push.
  using RawDecoder = std::function<RawValue(std::string_view)>;

  Channel(Instruments& instruments, const Service& service);

  // Waits for the answer, which is null for a method without a result.
  RawValue call(const std::string& selector, const DtxArguments& arguments = {});
  // The same, and queues the answer as an event.
  void sample(const std::string& selector, const DtxArguments& arguments = {});
  // The same without waiting; a refusal is an event too. False, and nothing is sent, while the last is
  // unanswered.
  bool request(const std::string& selector, const DtxArguments& arguments = {});
  // Queues an event of the host's own, for what later events cannot be read without.
  void announce(const std::string& selector, RawValue value);
  // Waits until the phone has pushed something, and returns this channel's queued events without taking them.
  std::vector<RawEvent> await_push();
  void decode_raw_with(RawDecoder decoder);
  // As RawEvent::channel.
  std::int32_t code() const { return code_; }
  // Adds a call that close() makes. A result becomes an event.
  void before_closing(const std::string& selector, const DtxArguments& arguments = {});
  // Returns once the phone has confirmed. Works after a cancellation too, so that Ctrl-C leaves nothing
  // running.
  void close();

 private:
  Instruments* instruments_;
  std::int32_t code_;
};

// One DTX connection with all its channels, for one thread. Whenever it waits, it stamps and queues
// what the phone pushes. After a failure other than a refusal, every call repeats that failure.
class Instruments {
 public:
  Instruments(Stream stream, LinkOptions options);
  Instruments(const Instruments&) = delete;
  Instruments& operator=(const Instruments&) = delete;

  // The services on offer and facts such as "com.apple.instruments.target.user-page-size".
  const RawValue& capabilities() const { return capabilities_; }
  const LinkOptions& options() const { return options_; }

  // The oldest event of any channel; empty if none came within `wait`. A phone that has been silent for
  // half the timeout is asked for its clock, so that a hung one is not mistaken for a quiet one.
  std::optional<RawEvent> next_event(Nanos wait);

  // Queues what the phone pushes for that long, even after a cancellation.
  void linger(Nanos length);
  // Closes every channel, then the connection. Queued events, such as the GPU's last rows, can still be
  // taken. Destruction alone only hangs up.
  void close();
  // Closes the channels of one service, such as one that failed to start.
  void close(const Service& service);

 private:
  friend class Channel;

  struct Farewell {
    std::string selector;
    DtxArguments arguments;
  };
  struct OpenChannel {
    Service service;
    std::uint64_t sequence = 0;
    bool has_pushed = false;
    // Either side has cancelled it.
    bool ended = false;
    Channel::RawDecoder decode_raw;
    std::vector<Farewell> farewells;
    std::uint32_t requested_id = 0;
    std::string requested_selector;
  };
  struct Queued {
    RawEvent event;
    std::size_t wire_size = 0;
  };

  std::int32_t open(const Service& service, const Deadline& deadline);
  void close(std::int32_t code);
  bool is_open(std::int32_t code) const;
  // Throws unless it is open.
  OpenChannel& channel(std::int32_t code);
  std::uint32_t send_call(std::int32_t code, const std::string& selector, const DtxArguments& arguments,
                          bool wants_reply, const Deadline& deadline);
  RawValue call(std::int32_t code, const std::string& selector, const DtxArguments& arguments,
                const Deadline& deadline);
  void wait_until(const std::function<bool()>& done, const Deadline& deadline);
  void pump(const Deadline& deadline);
  void dispatch(DtxMessage message);
  void handle_answer(const DtxMessage& message);
  void handle_control(const DtxMessage& message);
  void handle_push(const DtxMessage& message);
  void enqueue(std::int32_t code, RawEvent event, std::size_t wire_size);
  void check_alive();
  void note(Direction direction, std::int32_t code, const std::string& selector, const RawValue& value) const;
  template <class Action>
  void guarded(const Action& action);

  std::optional<Stream> stream_;
  LinkOptions options_;
  DtxDecoder decoder_;
  RawValue capabilities_;
  std::map<std::int32_t, OpenChannel> channels_;
  std::int32_t last_code_ = 0;
  std::int32_t probe_code_ = 0;
  std::uint32_t last_id_ = 0;
  std::uint32_t awaited_id_ = 0;
  std::optional<DtxMessage> reply_;
  std::deque<Queued> events_;
  std::size_t queued_bytes_ = 0;
  Nanos arrival_ = 0;
  Nanos last_heard_ = 0;
  std::exception_ptr failure_;
};

}  // namespace frameowl::devices::ios
