#include "sim/android/adbd/channel.h"

namespace frameowl::sim::android {

std::string Channel::read(const Job& job) {
  std::unique_lock lock(mutex_);
  while (input_.empty() && !closed_ && job.signal == 0)
    changed_.wait_for(lock, std::chrono::milliseconds(50));
  std::string bytes = std::exchange(input_, {});
  const bool wants_more = !bytes.empty() && !closed_;
  lock.unlock();
  if (wants_more) wire_->send({"OKAY", own_id_, peer_id_});
  return bytes;
}

void Channel::write(std::string_view bytes) {
  for (std::size_t at = 0; at < bytes.size(); at += Wire::kMaxData) {
    {
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [&] { return !unacknowledged_ || closed_; });
      if (closed_) return;
      unacknowledged_ = true;
    }
    wire_->send({"WRTE", own_id_, peer_id_, std::string(bytes.substr(at, Wire::kMaxData))});
  }
}

void Channel::close() {
  {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(closed_, true)) return;
    changed_.notify_all();
  }
  wire_->send({"CLSE", own_id_, peer_id_});
}

void Channel::on_data(std::string_view bytes) {
  const std::scoped_lock lock(mutex_);
  input_ += bytes;
  changed_.notify_all();
}

void Channel::on_acknowledged() {
  const std::scoped_lock lock(mutex_);
  unacknowledged_ = false;
  changed_.notify_all();
}

void Channel::on_closed() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace frameowl::sim::android
