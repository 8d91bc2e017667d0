#include "output/analysis/time_use_parts.h"

namespace frameowl::result_json {
namespace {

Json thread_use_json(const ThreadUse& threads) {
  return {{"name", threads.name},
          {"threads", threads.threads},
          {"cpu_ms", to_ms(threads.running)},
          {"runnable_ms", to_ms(threads.runnable)},
          {"wakeups", threads.wakeups}};
}

Json waits_json(const std::vector<Waits>& list, std::string_view party, std::string_view place) {
  return Json::array_of(list, [&](const Waits& waits) {
    return Json{{party, text_or_null(waits.party)},
                {place, text_or_null(waits.place)},
                {"count", waits.count},
                {"total_ms", to_ms(waits.total)},
                {"main_thread_ms", to_ms(waits.on_main_thread)},
                {"max_ms", to_ms(waits.longest.span.length())},
                {"longest", span_json(waits.longest.span)}};
  });
}

}  // namespace

Json section_json(const Section& section) {
  const auto state_ms = [&](Nanos StateTimes::* state) {
    return section.states ? to_ms((*section.states).*state) : Measured::missing("no-scheduling-data");
  };
  return {{"name", section.name},
          {"thread", section.thread},
          {"threads", section.threads},
          {"own", section.is_own},
          {"count", section.calls.size()},
          {"total_ms", to_ms(section.total)},
          {"self_ms", to_ms(section.self)},
          {"main_thread_ms", to_ms(section.on_main_thread)},
          {"p50_ms", to_ms(section.p50)},
          {"p95_ms", to_ms(section.p95)},
          {"max_ms", to_ms(section.longest.span.length())},
          {"longest", span_json(section.longest.span)},
          {"running_ms", state_ms(&StateTimes::running)},
          {"runnable_ms", state_ms(&StateTimes::runnable)},
          {"sleeping_ms", state_ms(&StateTimes::sleeping)},
          {"blocked_ms", state_ms(&StateTimes::blocked)}};
}

void add_time_use(Json& object, const App& app) {
  if (!app.time_use) {
    object.set("sections", Json::array()).set("time_use", Json());
    return;
  }
  const TimeUse& use = *app.time_use;
  Json tables{{"threads", Json::array_of(use.threads, thread_use_json)},
              {"binder", waits_json(use.binder, "server", "method")},
              {"locks", waits_json(use.locks, "owner_thread", "held_in")}};
  object.set("sections", Json::array_of(use.sections, section_json));
  object.set("time_use", add_values(tables, named_values(use)));
}

}  // namespace frameowl::result_json
