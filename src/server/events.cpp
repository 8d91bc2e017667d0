#include "server/events.h"

namespace frameowl::server {

void Events::publish(const Json& event) {
  publish_worded([&] { return event; });
}

void Events::publish_worded(const std::function<Json()>& write) {
  std::map<catalog::Language, std::shared_ptr<const std::string>> texts;
  const std::scoped_lock lock(mutex_);
  for (const auto& [send, language] : clients_) {
    std::shared_ptr<const std::string>& text = texts[language];
    if (!text) {
      const catalog::WritingIn writing(language);
      text = std::make_shared<const std::string>(write().text());
    }
    send(text);
  }
}

std::shared_ptr<void> Events::subscribe(Send send, const std::function<Json()>& greeting) {
  const std::scoped_lock lock(mutex_);
  send(closed_ ? nullptr : std::make_shared<const std::string>(greeting().text()));
  const auto client = clients_.insert(clients_.end(), {std::move(send), catalog::language()});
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
  for (const Client& client : clients_) client.send(nullptr);
}

}  // namespace frameowl::server
