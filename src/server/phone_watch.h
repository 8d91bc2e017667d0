#pragma once

#include <future>
#include <string>
#include <vector>

#include "app/phones/phones.h"
#include "server/events.h"

namespace frameowl::server {

// Publishes the list of phones whenever it changes, for as long as it lives and somebody listens.
class PhoneWatch {
 public:
  PhoneWatch(const phones::Platforms& platforms, Events& events);
  ~PhoneWatch() { end_.set_value(); }

 private:
  void look();

  const phones::Platforms& platforms_;
  Events& events_;
  std::vector<std::string> attached_;
  std::string published_;
  // A phone may be unlocked or trusted at any moment.
  bool awaits_repair_ = false;
  std::promise<void> end_;
  std::future<void> watching_;
};

}  // namespace frameowl::server
