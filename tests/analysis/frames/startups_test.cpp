#include <gtest/gtest.h>

#include "tests/analysis/support/phone.h"

namespace frameowl::test {
namespace {

void launch(Phone& phone, double from, double to, std::string_view name) {
  phone.trace.at(at_ms(from), 0, phone.system_server).async_begin(name, 0);
  phone.trace.at(at_ms(to), 0, phone.system_server).async_end(name, 0);
}

TEST(Startups, AreColdWarmOrHotByTheStepsThatTheAppTook) {
  Phone phone;
  phone.slice(phone.system_server, 0, 1, "MetricsLogger:launchObserverNotifyIntentStarted");
  for (const double from : {10, 1000, 2000}) {
    launch(phone, from, from + 90, "launching: com.example.owl");
    if (from < 1000) phone.slice(phone.ui, from + 10, from + 20, "bindApplication");
    if (from < 2000) phone.slice(phone.ui, from + 20, from + 30, "activityStart");
    phone.slice(phone.ui, from + 30, from + 40, "activityResume");
    phone.draw(static_cast<int>(from), from + 50, from + 60, from + 70);
  }
  phone.slice(phone.ui, 300, 301, "reportFullyDrawn() for Main");
  phone.draw(500, 310, 315, 320);

  const std::vector<Startup> startups = phone.analyze().app().startups;
  ASSERT_EQ(startups.size(), 3U);
  EXPECT_EQ(startups[0].kind, Startup::Kind::kCold);
  EXPECT_DOUBLE_EQ(*startups[0].first_frame_ms, 80);
  EXPECT_DOUBLE_EQ(*startups[0].fully_drawn_ms, 320);
  EXPECT_EQ(startups[1].kind, Startup::Kind::kWarm);
  EXPECT_DOUBLE_EQ(*startups[1].first_frame_ms, 70);
  EXPECT_FALSE(startups[1].fully_drawn_ms);
  EXPECT_EQ(startups[2].kind, Startup::Kind::kHot);
}

TEST(Startups, AreOneWhereAndroidWritesTwoSlices) {
  Phone phone;
  launch(phone, 0, 100, "launchingActivity#5");
  launch(phone, 10, 100, "launching: com.example.owl");
  phone.trace.at(at_ms(100), 0, phone.system_server)
      .instant("launchingActivity#5:completed-warm:com.example.owl");
  phone.draw(1, 50, 60, 70);
  const std::vector<Startup> startups = phone.analyze().app().startups;
  ASSERT_EQ(startups.size(), 1U);
  EXPECT_EQ(startups[0].kind, Startup::Kind::kWarm);
  EXPECT_DOUBLE_EQ(*startups[0].first_frame_ms, 70);
}

}  // namespace
}  // namespace frameowl::test
