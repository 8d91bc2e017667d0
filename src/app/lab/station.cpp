#include "app/lab/station.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "app/lab/evidence.h"
#include "app/lab/simulator_link.h"
#include "app/phones/iphones.h"
#include "app/phones/phones.h"

namespace frameowl::lab {

Station::Station(ios::LinkOptions link, const std::string& device, std::string simulator)
    : link_(std::move(link)), simulator_(std::move(simulator)) {
  phones::Platforms iphones;
  iphones.push_back(std::make_unique<phones::Iphones>(link_));
  phone_.udid = phones::choose_phone(iphones, device).id;
  ios::Phone phone(attachment(), link_);
  phone.start_session();
  phone_ = phone.facts();
  if (phone_.simulated) join_simulator();
}

ios::Attachment Station::attachment() const {
  return phones::choose_iphone(ios::list_phones(link_), phone_.udid);
}

void Station::join_simulator() {
  try {
    simulator_link_.emplace(open_simulator_link(link_, attachment()));
  } catch (const LinkError&) {
    throw Error(Error::Kind::kDevice, say("this simulated iPhone does not have Fixture Lab"),
                say("Start `frameowl-sim lab` in place of `frameowl-sim ios`."));
  }
  const RawValue hello = simulator_link_->ask(RawValue::dictionary({{"Request", "Hello"}}));
  simulated_app_ = hello["App"].text();
  simulated_now_ = whole(hello["Now"]);
  link_.clock = [this] { return simulated_now_.load(); };
}

void Station::sleep(Nanos length) {
  if (!simulator_link_) return link_.wait_limit.within(length).sleep();
  await_tools();
  advance(length);
  await_tools();
}

RawValue Station::advance(Nanos length) {
  link_.wait_limit.deadline().check(say("the simulated lab"));
  RawValue reply = simulator_link_->ask(RawValue::dictionary({{"Request", "Advance"}, {"By", length}}));
  simulated_now_ = whole(reply["Now"]);
  return reply;
}

void Station::await_tools() {
  const Deadline deadline = link_.wait_limit.within(10 * link_.wait_limit.timeout);
  const auto has_ended = [](const std::weak_ptr<ChildProcess>& tool) {
    return tool.expired() || tool.lock()->poll().has_value();
  };
  for (std::erase_if(tools_, has_ended); !tools_.empty(); std::erase_if(tools_, has_ended)) {
    const RawValue::List asleep = advance(0)["Asleep"].items();
    const auto is_asleep = [&](const std::weak_ptr<ChildProcess>& tool) {
      return std::ranges::count(asleep, RawValue(tool.lock()->pid())) > 0;
    };
    if (std::ranges::all_of(tools_, is_asleep)) return;
    deadline.check(say("a simulated tool"));
    link_.wait_limit.within(5 * kMillisecond).sleep();
  }
}

std::shared_ptr<ChildProcess> Station::start(std::vector<std::string> words, int output, int errors) {
  ChildOptions options{.output = output, .errors = errors, .own_group = true};
  if (simulator_link_) {
    words.insert(words.begin(), simulator_);
    options.environment["USBMUXD_SOCKET_ADDRESS"] = link_.usbmuxd;
  } else if (words.front() == "xctrace") {
    words.insert(words.begin(), "xcrun");
  }
  auto tool = std::make_shared<ChildProcess>(words, options);
  tools_.push_back(tool);
  return tool;
}

std::string new_nonce() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

}  // namespace frameowl::lab
