#pragma once

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "base/units.h"

namespace frameowl::sim {

class Machine;
struct SimThread;

// Something that happens once, and that one thread may wait for.
struct LatchState {
  bool open = false;
  SimThread* waiter = nullptr;
};
using Latch = std::shared_ptr<LatchState>;
inline Latch make_latch() { return std::make_shared<LatchState>(); }

// What a thread is to do, step by step. Work is counted in time on a big core at its top frequency.
class Script {
 public:
  using Step = std::function<void(Machine&)>;

  Script& then(Step step);
  Script& append(Script& more);
  Script& append(Script&& more) { return append(more); }

  Script& begin(std::string slice);
  Script& end(int slices = 1);
  Script& run(Nanos work);
  Script& slice(std::string name, Nanos work) { return begin(std::move(name)).run(work).end(); }

  Script& sleep(Nanos duration);
  // Uninterruptible sleep in a kernel function.
  Script& block(Nanos duration, std::string function, bool io_wait);
  Script& wait(const Latch& latch);
  Script& open(const Latch& latch);
  // Hands `job`, which is left empty, to another thread.
  Script& post(SimThread& to, Script& job);
  // A two-way binder call, which `server` answers after doing `job`.
  Script& call(SimThread& server, Script& job);

  bool empty() const { return steps_.empty(); }
  Step take_first();

 private:
  std::list<Step> steps_;
};

}  // namespace frameowl::sim
