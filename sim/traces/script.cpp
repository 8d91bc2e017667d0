#include "sim/traces/script.h"

#include "sim/traces/machine.h"

namespace frameowl::sim {

using perfetto::writer::BinderLeg;
using perfetto::writer::Leaves;

Script& Script::then(Step step) {
  steps_.push_back(std::move(step));
  return *this;
}

Script& Script::append(Script& more) {
  steps_.splice(steps_.end(), more.steps_);
  return *this;
}

Script::Step Script::take_first() {
  Step step = std::move(steps_.front());
  steps_.pop_front();
  return step;
}

Script& Script::begin(std::string slice) {
  return then([name = std::move(slice)](Machine& machine) { machine.record().begin(name); });
}

Script& Script::end(int slices) {
  return then([slices](Machine& machine) {
    for (int ended = 0; ended < slices; ++ended) machine.record().end();
  });
}

Script& Script::run(Nanos work) {
  return then([work](Machine& machine) { machine.compute(work); });
}

Script& Script::sleep(Nanos duration) {
  return then([duration](Machine& machine) {
    SimThread* sleeper = &machine.current();
    machine.suspend(Leaves::kSleeping);
    machine.after(duration, [&machine, sleeper] { machine.wake(*sleeper); });
  });
}

Script& Script::block(Nanos duration, std::string function, bool io_wait) {
  return then([duration, where = std::move(function), io_wait](Machine& machine) {
    SimThread* sleeper = &machine.current();
    machine.suspend(Leaves::kBlocked);
    machine.after(duration, [&machine, sleeper, where, io_wait] {
      machine.wake(*sleeper);
      machine.record_on(sleeper->cpu).blocked_reason(sleeper->task, where, io_wait);
    });
  });
}

Script& Script::wait(const Latch& latch) {
  return then([latch](Machine& machine) {
    if (latch->open) return;
    latch->waiter = &machine.current();
    machine.suspend(Leaves::kSleeping);
  });
}

Script& Script::open(const Latch& latch) {
  return then([latch](Machine& machine) { machine.open(latch); });
}

Script& Script::post(SimThread& to, Script& job) {
  const auto held = std::make_shared<Script>(std::move(job));
  return then([&to, held](Machine& machine) { machine.post(to, *held); });
}

Script& Script::call(SimThread& server, Script& job) {
  const auto held = std::make_shared<Script>(std::move(job));
  return then([&server, held](Machine& machine) {
    const SimThread* client = &machine.current();
    const std::int32_t request = machine.new_transaction();
    const std::int32_t reply = machine.new_transaction();
    const Latch replied = make_latch();
    Script serve;
    serve.then([request](Machine& on) { on.record().binder_receive(request); }).append(*held);
    serve.then(
        [reply, client](Machine& on) { on.record().binder_send(reply, client->task, BinderLeg::kReply); });
    machine.record().binder_send(request, server.task);
    machine.post(server, serve.open(replied));
    machine.do_next(Script().wait(replied).then([reply](Machine& on) { on.record().binder_receive(reply); }));
  });
}

}  // namespace frameowl::sim
