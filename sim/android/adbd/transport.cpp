#include "sim/android/adbd/transport.h"

#include <fmt/core.h>

#include "sim/android/adbd/services.h"

namespace frameowl::sim::android {
namespace {

constexpr std::uint32_t kProtocolVersion = 0x01000000;
constexpr std::uint32_t kAuthToken = 1;
constexpr std::uint32_t kAuthSignature = 2;
constexpr std::size_t kTokenSize = 20;
constexpr Nanos kPlugPoll = 20 * kMillisecond;

class Transport {
 public:
  Transport(Phone& phone, std::shared_ptr<Wire> wire, bool first)
      : phone_(phone), wire_(std::move(wire)), first_(first) {}
  Transport(const Transport&) = delete;
  ~Transport() {
    wire_->cut();
    for (auto& [id, open] : open_) open.hang_up();
  }

  void serve(const std::shared_ptr<Cancellation>& stop) {
    while (!(online_ && (is_away() || phone_.is("unauthorized")))) {
      const std::optional<Message> message = wire_->receive({kPlugPoll, stop});
      if (message) (online_ ? handle(*message) : handle_greeting(*message));
      if (greeted_ && !online_) come_online_if_allowed();
    }
  }

 private:
  struct Open {
    std::shared_ptr<Channel> channel;
    std::weak_ptr<Job> job;

    void hang_up() const {
      int none = 0;
      if (const auto alive = job.lock(); alive && !alive->ignores_hangup)
        alive->signal.compare_exchange_strong(none, kSigHup);
      channel->on_closed();
    }
  };

  bool is_away() const { return phone_.unplugged() || phone_.is("offline"); }

  void handle_greeting(const Message& message) {
    greeted_ = greeted_ || message.command == "CNXN";
    const bool signed_token = message.command == "AUTH" && message.first == kAuthSignature;
    if (phone_.is("unauthorized") && (message.command == "CNXN" || signed_token)) {
      wire_->send({"AUTH", kAuthToken, 0, std::string(kTokenSize, 'o')});
    }
  }

  // A server dials again at once after a loss, but then only every few seconds. Leaving that call unanswered
  // shows the phone as offline, and brings it back the moment it is plugged in. The first call is always
  // answered, as `adb connect` would otherwise forget the phone.
  void come_online_if_allowed() {
    if (phone_.is("unauthorized") || (is_away() && !first_)) return;
    online_ = true;
    wire_->send({"CNXN", kProtocolVersion, Wire::kMaxData,
                 fmt::format("{}::ro.product.name=owl;ro.product.model=Owl Phone;ro.product.device=owl;"
                             "features=shell_v2,cmd",
                             phone_.is("recovery") ? "recovery" : "device")});
  }

  void handle(const Message& message) {
    if (message.command == "OPEN") return open(message);
    const auto found = open_.find(message.second);
    if (found == open_.end()) return;
    if (message.command == "WRTE") found->second.channel->on_data(message.data);
    if (message.command == "OKAY") found->second.channel->on_acknowledged();
    if (message.command == "CLSE") found->second.hang_up();
  }

  void open(const Message& message) {
    std::erase_if(open_, [](const auto& entry) { return entry.second.job.expired(); });
    const std::optional<Service> service = find_service(message.data.substr(0, message.data.find('\0')));
    if (!service) return wire_->send({"CLSE", 0, message.first});
    const auto channel = std::make_shared<Channel>(wire_, ++last_id_, message.first);
    open_[last_id_] = {channel, phone_.spawn(service->words, [&phone = phone_, channel, service](Job& job) {
                         const std::shared_ptr<void> on_exit(nullptr, [&](void*) { channel->close(); });
                         channel->accept();
                         service->run(phone, job, channel);
                       })};
  }

  Phone& phone_;
  const std::shared_ptr<Wire> wire_;
  const bool first_;
  bool greeted_ = false;
  bool online_ = false;
  std::uint32_t last_id_ = 0;
  std::map<std::uint32_t, Open> open_;
};

}  // namespace

void serve_transport(Phone& phone, const std::shared_ptr<Wire>& wire,
                     const std::shared_ptr<Cancellation>& stop, bool first) {
  Transport(phone, wire, first).serve(stop);
}

}  // namespace frameowl::sim::android
