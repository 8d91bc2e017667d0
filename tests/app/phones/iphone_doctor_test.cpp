#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <future>
#include <set>

#include "app/phones/iphones.h"
#include "base/parallel.h"
#include "sim/ios/simulator.h"

namespace frameowl::phones {
namespace {

struct Visit {
  Diagnosis diagnosis;
  std::size_t messages = 0;
};

// The phone's time stands still unless a tap is waited for, so every visit has the same
// messages.
Visit visit(const std::string& os, const sim::Conditions& conditions, Nanos timeout = 60 * kSecond) {
  std::atomic<Nanos> time = 0;
  sim::IphoneSimulator simulator(
      {.versions = {os}, .scenario = {{.conditions = conditions}}, .clock = [&] { return time.load(); }});
  devices::ios::LinkOptions link = simulator.link_options();
  link.wait_limit.timeout = timeout;
  link.clock = [&] {
    time = simulator.phone().memory()->calls["start"] * (100 * kMillisecond);
    return time.load();
  };
  Diagnosis diagnosis = Iphones(link).diagnose("", {});
  return {std::move(diagnosis), simulator.phone().memory()->messages_sent};
}

// Linux only; elsewhere 0.
std::ptrdiff_t count_in(const char* folder) {
  std::error_code absent;
  return std::distance(std::filesystem::directory_iterator(folder, absent), {});
}

// What a wait needs of the kernel is kept for the next one, so only sockets count.
std::ptrdiff_t open_sockets() {
  std::error_code gone;
  std::ptrdiff_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator("/dev/fd"))
    count += std::filesystem::is_socket(entry.path(), gone) ? 1 : 0;
  return count;
}

TEST(IphoneDoctor, ReachesEveryService) {
  for (const char* os : {"13", "16", "17.0", "17.4", "26", "27"}) {
    const Diagnosis diagnosis = visit(os, {}).diagnosis;
    EXPECT_EQ(diagnosis.checks.size(), 24U) << os;
    for (const Check& check : diagnosis.checks) {
      EXPECT_EQ(check.status, Check::Status::kOk) << os << ", " << check.name << ": " << check.detail;
      EXPECT_THAT(check.detail.english(), testing::Not(testing::HasSubstr("nothing yet")));
    }
  }
}

TEST(IphoneDoctor, EachBrokenStateHasItsOwnMessage) {
  struct Case {
    const char* os;
    sim::Conditions conditions;
    const char* found;
  };
  const std::vector<Case> cases{
      {"26", {.link = sim::Link::kUnplugged}, "cable: no-phone"},
      {"26", {.state = "untrusted"}, "trust: untrusted"},
      {"26", {.state = "trust-denied"}, "trust: trust-denied"},
      {"26", {.state = "trust-reset"}, "trust: trust-reset"},
      {"26", {.state = "managed"}, "trust: managed"},
      {"26", {.link = sim::Link::kWifi, .state = "new"}, "trust: needs-cable"},
      {"26", {.state = "locked"}, "lock screen: locked"},
      {"16", {.state = "developer-mode-off"}, "Developer Mode: developer-mode-off"},
      {"16", {.state = "no-disk-image"}, "disk image: no-disk-image"},
      {"26", {.state = "no-disk-image"}, "disk image: no-disk-image"},
      {"17.3", {.state = "no-tunnel"}, "tunnel: no-tunnel"},
      {"26", {.state = "no-tunnel"}, "tunnel: no-tunnel"},
      {"26", {.state = "trace-busy"}, "display events: trace-busy"},
      {"26", {.state = "trace-refused"}, "display events: trace-refused"},
      {"26", {.link = sim::Link::kWifi, .state = "impostor"}, "trust: wrong-phone"}};
  std::set<std::string> fixes;
  for (const Case& broken : cases) {
    const std::vector<Check> checks = visit(broken.os, broken.conditions, 2 * kSecond).diagnosis.checks;
    ASSERT_EQ(std::ranges::count(checks, Check::Status::kBroken, &Check::status), 1) << broken.found;
    const Check& last = *std::ranges::find(checks, Check::Status::kBroken, &Check::status);
    EXPECT_EQ(last.name + ": " + last.problem->id, broken.found) << last.detail;
    fixes.insert(last.problem->fix.english());
  }
  EXPECT_EQ(fixes.size(), cases.size());
}

TEST(IphoneDoctor, PairsAgainWithAPhoneThatHangsUpInTheHandshake) {
  for (const char* os : {"16", "26"})
    EXPECT_EQ(visit(os, {.state = "hangs-up"}).diagnosis.checks.at(2).detail.english(), "paired just now")
        << os;
}

TEST(IphoneDoctor, GoesOnAfterAServiceThatFails) {
  for (const char* state : {"trace-busy", "silent-sysmon"}) {
    const std::vector<Check> checks = visit("16", {.state = state}, 2 * kSecond).diagnosis.checks;
    EXPECT_EQ(checks.size(), visit("16", {}).diagnosis.checks.size()) << state;
    EXPECT_EQ(std::ranges::count(checks, Check::Status::kBroken, &Check::status), 1) << state;
  }
}

TEST(IphoneDoctor, DoesNotTakeTheKernelTracesHeaderForFrames) {
  const std::vector<Check> checks = visit("16", {.fps = 0}).diagnosis.checks;
  const auto display = std::ranges::find_if(
      checks, [](const Check& check) { return check.name.english() == "display events"; });
  EXPECT_THAT(display->detail.english(), testing::HasSubstr("nothing yet"));
}

Measurement measured_on(const std::string& state) {
  sim::IphoneSimulator simulator(
      {.scenario = {{.conditions = {.fps = 30, .jank_every = 0, .state = state}}}});
  return Iphones(simulator.link_options()).measure("", {.duration = 8 * kSecond});
}

TEST(IphoneMeasurement, SetsThreeSourcesSideBySideAndFindsOneThatLies) {
  std::future<Measurement> lying = std::async(std::launch::async, measured_on, "extra-swaps");
  const Measurement sound = measured_on("ready");
  ASSERT_EQ(sound.checks.size(), 3U);
  for (const CrossCheck& check : sound.checks) EXPECT_EQ(check.agrees(), true) << to_text(sound);
  EXPECT_NEAR(*sound.checks[0].readings[0].value, 30, 1);
  const auto cost = std::ranges::find(sound.costs, "causes_cpu", &Cost::id);
  ASSERT_TRUE(cost->value) << to_text(sound);
  EXPECT_NEAR(*cost->value, 18.0 / sim::kCores, 0.1);
  EXPECT_THAT(to_json(sound),
              testing::Not(testing::AnyOf(testing::HasSubstr("example.owl"), testing::HasSubstr("Owl's"))));
  EXPECT_FALSE(lying.get().ok());
}

// Breaks the link at each message of a whole visit. The kinds of fault take turns;
// FRAMEOWL_ALL_FAULTS=1 tries every kind at every message.
void break_at_every_message(const std::string& os) {
  constexpr std::size_t kKinds = 5;
  const bool all = std::getenv("FRAMEOWL_ALL_FAULTS") != nullptr;
  const std::size_t messages = visit(os, {}).messages;
  ASSERT_GT(messages, 80U);
  parallel_for(messages * kKinds, 8, [&](std::size_t index) {
    const std::size_t at = index / kKinds;
    if (!all && at % kKinds != index % kKinds) return;
    const auto fault = static_cast<sim::LinkFault>(1 + index % kKinds);
    const sim::Conditions conditions{.fault = fault, .fault_after = static_cast<double>(at)};
    // On a busy computer the short deadline can pass before the fault is reached.
    Visit result;
    for (Nanos timeout = 500 * kMillisecond; result.messages <= at && timeout < 20 * kSecond; timeout *= 3) {
      result = visit(os, conditions, timeout);
    }
    const Check& last = result.diagnosis.checks.back();
    SCOPED_TRACE(testing::Message() << "fault " << static_cast<int>(fault) << " at message " << at << ", "
                                    << last.name);
    ASSERT_GT(result.messages, at);
    ASSERT_EQ(last.status, Check::Status::kBroken);
    EXPECT_THAT(last.problem->id, testing::AnyOf("timeout", "disconnected", "bad-data")) << last.detail;
  });
}

TEST(IphoneDoctor, AFaultAtAnyStepIsAClearErrorThatLeavesNothingBehind) {
  visit("26", {});  // Sanitizers and OpenSSL set up what they keep.
  const std::ptrdiff_t descriptors = open_sockets();
  const std::ptrdiff_t threads = count_in("/proc/self/task");
  break_at_every_message("13");
  break_at_every_message("26");
  EXPECT_EQ(open_sockets(), descriptors);
  // Only Linux lists threads, and a joined one can stay listed for a moment.
  for (int i = 0; i < 500 && count_in("/proc/self/task") > threads; ++i)
    Deadline(10 * kMillisecond, nullptr).sleep();
  EXPECT_LE(count_in("/proc/self/task"), threads);
}

}  // namespace
}  // namespace frameowl::phones
