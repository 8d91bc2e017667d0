#include "sim/traces/launch.h"

namespace frameowl::sim {
namespace {

std::string launching() { return "launching: " + std::string(kScenePackage); }
constexpr const char* kLaunchingActivity = "launchingActivity#7";

Script app_start(Stage& stage) {
  const auto ms = [&](Nanos count) { return stage.dice.about(count * kMillisecond); };
  Script ui;
  ui.then([&app = stage.app](Machine& machine) {
    machine.record().rename(app.ui->task.name);
    for (const SimThread* thread :
         {app.render, app.gpu_completion, app.binder, app.heap_daemon, app.jit, app.worker}) {
      machine.record().new_task(thread->task);
    }
  });
  Script attach;
  attach.slice("AIDL::java::IActivityManager::attachApplication::server", ms(4));
  ui.slice("PostFork", ms(2)).slice("ZygoteInit", ms(3)).begin("ActivityThreadMain").run(ms(3));
  ui.call(*stage.system.server_binder, attach).end().sleep(ms(1));

  ui.begin("bindApplication").run(ms(8)).begin("OpenDexFilesFromOat(/data/app/com.example.owl/base.apk)");
  ui.run(ms(6)).block(ms(9), "folio_wait_bit_common", true).end();
  ui.slice("makeApplication", ms(5)).slice("OwlApplication.initAnalytics", ms(85)).end().sleep(ms(1));

  ui.begin("activityStart").begin("performCreate:com.example.owl.MainActivity").run(ms(6));
  ui.slice("inflate", ms(24)).end(2).slice("activityResume", ms(7));
  return ui;
}

}  // namespace

void launch_app(Stage& stage, Script::Step resumed) {
  Script ui = app_start(stage);
  ui.then(std::move(resumed));
  Script fork;
  fork.run(3 * kMillisecond).then([&stage](Machine& machine) {
    machine.record().new_task({kScenePid, kScenePid, stage.system.zygote->task.name});
  });
  fork.post(*stage.app.ui, ui);

  Script request;
  request.then([modern = stage.has_timeline()](Machine& machine) {
    if (modern) machine.record().async_begin(kLaunchingActivity, 0);
  });
  request.slice("MetricsLogger:launchObserverNotifyIntentStarted", 50 * kMicrosecond).run(4 * kMillisecond);
  request.then([](Machine& machine) { machine.record().async_begin(launching(), 0); });
  request.begin("Start proc: " + std::string(kScenePackage)).run(kMillisecond);
  request.post(*stage.system.zygote, fork).end();
  stage.machine.post(*stage.system.activity_manager, request);
}

void finish_launch(Stage& stage) {
  Script report;
  report.run(300 * kMicrosecond).then([modern = stage.has_timeline()](Machine& machine) {
    if (modern) {
      machine.record().async_end(kLaunchingActivity, 0);
      machine.record().instant(kLaunchingActivity + (":completed-cold:" + std::string(kScenePackage)));
    }
    machine.record().async_end(launching(), 0);
  });
  report.slice("MetricsLogger:launchObserverNotifyActivityLaunchFinished", 50 * kMicrosecond);
  stage.machine.post(*stage.system.activity_manager, report);
}

}  // namespace frameowl::sim
