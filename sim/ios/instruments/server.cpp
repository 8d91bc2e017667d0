#include "devices/ios/codec/archive.h"
#include "devices/ios/services/service_names.h"
#include "sim/ios/handlers.h"
#include "sim/ios/instruments/service.h"

namespace frameowl::sim {
namespace {

using ios::DtxKind;
using ios::DtxMessage;

constexpr Nanos kTurn = 5 * kMillisecond;

constexpr std::pair<ios::Service, void (*)(Service&)> kOffers[] = {
    {ios::kDeviceInfo, offer_device_info},
    {ios::kAppListing, offer_app_listing},
    {ios::kProcessControl, offer_process_control},
    {ios::kAppState, offer_app_state},
    {ios::kScreenshot, offer_screenshot},
    {ios::kSysmon, offer_sysmon},
    {ios::kGraphics, offer_graphics},
    {ios::kKernelTrace, offer_kernel_trace},
    {ios::kActivityTrace, offer_activity_trace},
    {ios::kGpuCounters, offer_gpu_counters},
    {ios::kConnections, offer_connections},
    {ios::kNetworkGauge, offer_network_gauge},
    {ios::kEnergyGauge, offer_energy_gauge},
};

bool lacks(Iphone& phone, const ios::Service& service) {
  return service.source == ios::kEnergyGauge.source && phone.is("no-energy-gauge");
}

RawValue capabilities(Iphone& phone) {
  const ios::OsVersion version = phone.version();
  RawValue all = RawValue::dictionary(
      {{"com.apple.private.DTXBlockCompression", 2},
       {"com.apple.private.DTXConnection", 1},
       {"com.apple.instruments.target.ios", version.release * 10000 + version.update * 100},
       {"com.apple.instruments.target.mtb.numer", kTickNumerator},
       {"com.apple.instruments.target.mtb.denom", kTickDenominator},
       {"com.apple.instruments.target.logical-cpus", kCores},
       {"com.apple.instruments.target.physical-cpus", kCores},
       {"com.apple.instruments.target.user-page-size", kPageSize}});
  for (const auto& offer : kOffers) {
    if (!lacks(phone, offer.first)) all.add(offer.first.channel, 1);
  }
  return all;
}

class Server {
 public:
  explicit Server(Peer& peer) : peer_(peer) {}

  void serve() {
    tell("_notifyOfPublishedCapabilities:", ios::DtxArguments{capabilities(peer_.phone())});
    ios::DtxDecoder decoder;
    while (true) {
      std::string bytes;
      peer_.stream().read_some(bytes, peer_.within(channels_.empty() ? kForever : kTurn));
      decoder.feed(bytes);
      while (const std::optional<DtxMessage> message = decoder.next()) {
        if (message->kind == DtxKind::kCall) answer(*message);
      }
      for (auto& [code, service] : channels_) service.catch_up();
    }
  }

 private:
  void push(std::int64_t code, DtxMessage message) {
    message.id = ++last_id_;
    message.channel = static_cast<std::int32_t>(-code);
    peer_.send(ios::encode_dtx(message), kDtxFraming);
  }

  void tell(const char* selector, const ios::DtxArguments& arguments) {
    push(0, {.kind = DtxKind::kCall, .arguments = arguments.encode(), .payload = ios::archive(selector)});
  }

  void answer(const DtxMessage& call) {
    const std::string selector = ios::unarchive(call.payload).text();
    const RawValue arguments = ios::decode_dtx_arguments(call.arguments);
    const auto channel = channels_.find(call.channel);
    const RawValue result = channel != channels_.end() ? channel->second.call(selector, arguments)
                            : call.channel == 0        ? control(selector, arguments)
                                                       : Service::error("No such channel");
    if (!call.wants_reply) return;
    const DtxKind kind = result.class_name() == "NSError" ? DtxKind::kError : DtxKind::kObject;
    peer_.send(ios::encode_dtx(result.is_null() ? call.reply() : call.reply(kind, ios::archive(result))),
               kDtxFraming);
  }

  RawValue control(const std::string& selector, const RawValue& arguments) {
    const auto code = static_cast<std::int32_t>(arguments.at(0).integer().value_or(0));
    if (selector == "_channelCanceled:") channels_.erase(code);
    if (selector != "_requestChannelWithCode:identifier:") return {};
    for (const auto& [service, offer] : kOffers) {
      if (service.channel != arguments.at(1).text() || code <= 0 || channels_.contains(code)) continue;
      if (lacks(peer_.phone(), service)) break;
      const Service::Sender send = [this, code](DtxMessage message) { push(code, std::move(message)); };
      offer(channels_.try_emplace(code, peer_.phone(), send).first->second);
      return {};
    }
    // The request itself succeeds.
    tell("_channelCanceled:", ios::DtxArguments().int32(static_cast<std::int32_t>(-std::int64_t{code})));
    return {};
  }

  Peer& peer_;
  std::uint32_t last_id_ = 0;
  std::map<std::int32_t, Service> channels_;
};

}  // namespace

void serve_instruments(Peer& peer) { Server(peer).serve(); }

}  // namespace frameowl::sim
