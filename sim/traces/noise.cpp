#include "sim/traces/noise.h"

namespace frameowl::sim {
namespace {

using Activity = void (*)(Stage&);

void repeat(Stage& stage, Nanos mean_gap, Activity activity) {
  stage.machine.after(stage.dice.between(mean_gap / 4, mean_gap * 7 / 4), [&stage, mean_gap, activity] {
    if (stage.over) return;
    activity(stage);
    repeat(stage, mean_gap, activity);
  });
}

void background_work(Stage& stage) {
  Script work;
  work.run(stage.dice.between(50, 900) * kMicrosecond);
  if (stage.dice.one_in(5)) work.block(stage.dice.about(3 * kMillisecond), "folio_wait_bit_common", true);
  const std::vector<SimThread*>& threads = stage.system.background;
  stage.machine.post(*threads[stage.dice.between(0, std::ssize(threads) - 1)], work);
}

void kernel_work(Stage& stage) {
  stage.machine.post(*stage.system.kworker, Script().run(stage.dice.between(20, 300) * kMicrosecond));
}

void govern(Stage& stage) {
  constexpr std::int64_t kStepKhz = 200'000;
  const std::int64_t khz = Machine::kBigTopKhz - stage.dice.between(0, 2) * kStepKhz;
  if (stage.frequency_pinned || khz == stage.machine.frequency(Cluster::kBig)) return;
  stage.machine.set_frequency(Cluster::kBig, khz);
}

void collect_garbage(Stage& stage) {
  // A collector that is being waited for has enough to do.
  if (stage.app.heap_daemon->state != SimThread::State::kOutOfWork) return;
  Script collect;
  collect.slice("Background young concurrent mark compact GC", stage.percent(30));
  collect.then([kb = stage.dice.about(24'000)](Machine& on) { on.record().counter("Heap size (KB)", kb); });
  stage.machine.post(*stage.app.heap_daemon, collect);
}

void compile(Stage& stage) {
  Script job;
  job.slice("JIT compiling void com.example.owl.FeedAdapter.bind(int) (kind=Baseline)",
            stage.dice.about(2 * kMillisecond));
  stage.machine.post(*stage.app.jit, job);
}

void poll_memory(Stage& stage) {
  stage.trace.process_stats(stage.machine.now(), stage.app.ui->task,
                            {.rss_kb = stage.dice.between(180'000, 181'000), .oom_score = 0});
}

}  // namespace

void start_system_noise(Stage& stage) {
  repeat(stage, 25 * kMillisecond, background_work);
  repeat(stage, 40 * kMillisecond, kernel_work);
  repeat(stage, 90 * kMillisecond, govern);
}

void start_app_noise(Stage& stage) {
  repeat(stage, 400 * kMillisecond, collect_garbage);
  repeat(stage, 150 * kMillisecond, compile);
  repeat(stage, 500 * kMillisecond, poll_memory);
}

void add_small_hitch(Stage& stage, Script& script) {
  const Nanos length = stage.percent(3);
  const std::int64_t kind = stage.dice.between(1, 8);
  if (kind == 1) {
    Script serve;
    serve.slice("AIDL::java::IAccessibilityManager::sendAccessibilityEvent::server", length);
    script.call(*stage.system.server_binder, serve);
  } else if (kind == 2) {
    script.block(length, "do_page_fault", false);
  } else if (kind == 3) {
    script.slice("RV OnBindView", length);
  }
}

}  // namespace frameowl::sim
