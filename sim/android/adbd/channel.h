#pragma once

#include <condition_variable>

#include "sim/android/adbd/wire.h"

namespace frameowl::sim::android {

// One of the streams that share a wire. Only its service's thread sends, so a slow one holds up no other.
class Channel {
 public:
  Channel(std::shared_ptr<Wire> wire, std::uint32_t own_id, std::uint32_t peer_id)
      : wire_(std::move(wire)), own_id_(own_id), peer_id_(peer_id) {}

  // For the service. read() is empty once the channel has closed, or `job` has a signal.
  void accept() { wire_->send({"OKAY", own_id_, peer_id_}); }
  std::string read(const Job& job);
  void write(std::string_view bytes);
  void close();

  // For the transport.
  void on_data(std::string_view bytes);
  void on_acknowledged();
  void on_closed();

 private:
  const std::shared_ptr<Wire> wire_;
  const std::uint32_t own_id_;
  const std::uint32_t peer_id_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::string input_;
  bool unacknowledged_ = false;
  bool closed_ = false;
};

}  // namespace frameowl::sim::android
