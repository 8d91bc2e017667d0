#include "server/events.h"

namespace frameowl::server {

void Events::publish(Json event) {
  const auto text = std::make_shared<const std::string>(std::move(event).text());
  const std::scoped_lock lock(mutex_);
  for (const Send& send : clients_) send(text);
}

std::shared_ptr<void> Events::subscribe(Send send, const std::function<Json()>& greeting) {
  const std::scoped_lock lock(mutex_);
  send(closed_ ? nullptr : std::make_shared<const std::string>(greeting().text()));
  const auto client = clients_.insert(clients_.end(), std::move(send));
  return {this, [client](Events* events) {
            const std::scoped_lock leaving(events->mutex_);
            events->clients_.erase(client);
          }};
}

bool Events::has_clients() const {
  const std::scoped_lock lock(mutex_);
  return !clients_.empty();
}

void Events::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  for (const Send& send : clients_) send(nullptr);
}

}  // namespace frameowl::server
