#include "server/phone_watch.h"

#include <algorithm>

#include "app/phones/phone_views.h"

namespace frameowl::server {
namespace {

constexpr std::chrono::milliseconds kPeriod{700};

// Says nothing to the phones, and so does not disturb one that is being measured.
std::vector<std::string> attached_ids(const phones::Platforms& platforms) {
  std::vector<std::string> ids;
  for (const auto& platform : platforms) {
    try {
      std::ranges::copy(platform->attached(), std::back_inserter(ids));
    } catch (const Error& error) {
      ids.emplace_back(error.what());
    }
  }
  return ids;
}

}  // namespace

PhoneWatch::PhoneWatch(const phones::Platforms& platforms, Events& events)
    : platforms_(platforms), events_(events) {
  watching_ = std::async(std::launch::async, [this, ended = end_.get_future()] {
    while (ended.wait_for(kPeriod) == std::future_status::timeout) {
      try {
        look();
      } catch (const Error&) {
        awaits_repair_ = true;
      }
    }
  });
}

void PhoneWatch::look() {
  if (!events_.has_clients()) return published_.clear();
  const std::vector<std::string> before = std::exchange(attached_, attached_ids(platforms_));
  if (attached_ == before && !awaits_repair_ && !published_.empty()) return;
  const phones::PhoneList list = phones::list_phones(platforms_, "");
  awaits_repair_ =
      std::ranges::any_of(list.phones, [](const auto& phone) { return phone.problem.has_value(); });
  const std::string json = phones::to_json(list);
  if (std::exchange(published_, json) == json) return;
  events_.publish_worded([&] { return Json::raw(phones::to_json(list)).set("type", "phones"); });
}

}  // namespace frameowl::server
