#include "app/record/feed.h"

#include "devices/wire/fault.h"

namespace frameowl::recorder {

Feed::Feed(devices::LiveSource& source, std::shared_ptr<Cancellation> stop)
    : stop_(std::move(stop)), thread_([this, &source] { run(source); }) {}

void Feed::run(devices::LiveSource& source) {
  const devices::LiveSink sink{[this](RawEvent event) {
                                 const std::lock_guard lock(mutex_);
                                 pending_.events.push_back(std::move(event));
                               },
                               [this](Nanos taken, std::string image) {
                                 const std::lock_guard lock(mutex_);
                                 pending_.screenshots.push_back({taken, std::move(image)});
                               }};
  try {
    source.run(sink);
  } catch (const LinkError& error) {
    if (!error.is(kCancelled)) failure_ = std::current_exception();
  } catch (...) {
    failure_ = std::current_exception();
  }
  stop_->cancel();
}

Feed::Batch Feed::take() {
  const std::lock_guard lock(mutex_);
  return std::exchange(pending_, {});
}

void Feed::wait(Nanos length) const { stop_->wait(length); }

void Feed::end() {
  stop_->cancel();
  if (thread_.joinable()) thread_.join();
}

}  // namespace frameowl::recorder
