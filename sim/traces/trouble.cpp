#include "sim/traces/trouble.h"

#include <fmt/core.h>

#include <stdexcept>

namespace frameowl::sim {
namespace {

using Names = std::vector<std::string>;

// One function for each cause. Slices are named as Android names them.
class Planter {
 public:
  Planter(Nanos cost, Stage& stage, Trouble& trouble) : cost_(cost), stage_(stage), trouble_(trouble) {}

  Names ui_work() {
    for (const Nanos part : parts(2)) {
      trouble_.in_layout.begin("RV CreateView").run(part / 20).slice("inflate", part - part / 20).end();
    }
    return {"inflate", "RV CreateView"};
  }

  Names render_work() {
    for (const Nanos part : parts(3)) trouble_.in_render.slice("PathTessellateOp", part);
    return {"PathTessellateOp"};
  }

  Names shader_compile() {
    for (const Nanos part : parts(2)) {
      Script& render = trouble_.in_render.begin("FillRectOp").begin("shader_compile");
      render.slice("ShaderCache::load", part / 50).begin("cache_miss").run(part / 10);
      render.slice("driver_compile_shader", part / 3).slice("driver_link_program", part * 82 / 150).end(3);
    }
    return {"shader", "driver_link_program"};
  }

  Names texture_upload() {
    const std::int64_t texture = stage_.dice.between(2, 99);
    trouble_.in_render.slice(fmt::format("Texture upload({}) 4032x3024", texture), cost_);
    return {"Texture upload"};
  }

  Names binder() {
    trouble_.in_layout.begin("checkNetwork");
    for (const Nanos part : parts(stage_.dice.between(1, 4))) {
      Script serve;
      serve.slice("AIDL::java::IConnectivityManager::getActiveNetwork::server", part);
      trouble_.in_layout.run(20 * kMicrosecond).call(*stage_.system.server_binder, serve);
    }
    trouble_.in_layout.end();
    return {"system_server", "getActiveNetwork"};
  }

  Names lock() {
    const perfetto::writer::Task& owner = stage_.app.worker->task;
    const Latch released = make_latch();
    Script hold;
    hold.begin("mergeFeed").run(cost_).open(released).run(100 * kMicrosecond).end();
    Script& ui =
        trouble_.in_layout.post(*stage_.app.worker, hold).begin("RV OnBindView").run(80 * kMicrosecond);
    ui.begin(fmt::format(
        "monitor contention with owner {} ({}) at void com.example.owl.Feed.merge()(Feed.kt:88) waiters=0 "
        "blocking from com.example.owl.Post com.example.owl.Feed.get(int)(Feed.kt:31)",
        owner.name, owner.tid));
    ui.begin(fmt::format("Lock contention on a monitor lock (owner tid: {})", owner.tid))
        .wait(released)
        .end(3);
    return {owner.name};
  }

  Names gc() {
    const Latch collected = make_latch();
    Script collect;
    collect.begin("Background concurrent mark compact GC").slice("MarkingPhase", cost_ * 2 / 3);
    collect.slice("CompactionPhase", cost_ / 3).end().open(collected);
    trouble_.in_layout.post(*stage_.app.heap_daemon, collect).run(80 * kMicrosecond);
    trouble_.in_layout.begin("GC: Wait For Completion Alloc").wait(collected).end();
    return {"GC"};
  }

  Names io() {
    trouble_.in_layout.begin("readThumbnail");
    for (const Nanos part : parts(4)) {
      trouble_.in_layout.run(60 * kMicrosecond).block(part, "folio_wait_bit_common", true);
    }
    trouble_.in_layout.end();
    return {"readThumbnail"};
  }

  Names jit() {
    for (const Nanos part : parts(3)) {
      const std::string name = fmt::format("Card{}", stage_.dice.between(1, 99));
      trouble_.in_layout.slice("Lcom/example/owl/" + name + ";", part / 4);
      trouble_.in_layout.slice("VerifyClass com.example.owl." + name, part * 3 / 4);
    }
    return {"VerifyClass", "Card", "class"};
  }

  Names sleep() {
    trouble_.in_layout.begin("obtainView").run(50 * kMicrosecond).sleep(cost_).run(50 * kMicrosecond).end();
    return {"obtainView"};
  }

  // Another app takes every big core, and leaves the frame only scraps of time.
  Names cpu_contention() {
    const std::vector<Nanos> bursts = parts(2);
    for (SimThread* hog : stage_.system.hogs) {
      Script work;
      work.run(bursts[0]).sleep(10 * kMicrosecond).run(bursts[1]);
      trouble_.in_layout.post(*hog, work);
    }
    trouble_.in_layout.run(300 * kMicrosecond);
    return {"Transcoder", "com.example.gallery"};
  }

  // The usual work runs at a frequency so low that it takes that much longer; half the time, for heat.
  Names slow_cpu() {
    const std::int64_t khz = Machine::kBigTopKhz * trouble_.usual_work / (trouble_.usual_work + cost_);
    const bool hot = stage_.dice.one_in(2);
    trouble_.before_work.then(set_clock(khz / 1000 * 1000, hot));
    trouble_.after_work.then(set_clock(Machine::kBigTopKhz, hot));
    return {"Hz"};
  }

  // SurfaceFlinger gives a buffer back late, although it is not busy.
  Names buffer_wait() {
    const Latch released = make_latch();
    trouble_.in_dequeue.then([&app = stage_.app, released, cost = cost_](Machine& machine) {
      machine.after(cost, [&app, &machine, released] {
        machine.post(*app.binder, Script().begin("releaseBufferCallback").open(released).end());
      });
    });
    trouble_.in_dequeue.wait(released);
    return {"dequeueBuffer"};
  }

  Names gpu() {
    trouble_.gpu_work += cost_;
    return {"GPU"};
  }

  Names compositor() {
    trouble_.in_composition.slice("composeSurfaces", stage_.machine.work_in(cost_, Cluster::kLittle));
    return {"composeSurfaces", "composite", "urfaceFlinger", "surfaceflinger"};
  }

  Names memory_pressure() {
    Script reclaim;
    trouble_.in_layout.post(*stage_.system.kswapd, reclaim.run(cost_ / 4)).begin("decodeBitmap");
    for (const Nanos part : parts(3)) {
      Script& ui = trouble_.in_layout.then([](Machine& machine) { machine.record().reclaim_begin(); });
      ui.run(part * 2 / 3).block(part / 3, "shrink_inactive_list", false);
      ui.then([](Machine& machine) { machine.record().reclaim_end(); }).run(30 * kMicrosecond);
    }
    trouble_.in_layout.end();
    return {"reclaim", "decodeBitmap"};
  }

 private:
  // Uneven parts that add up to the cost.
  std::vector<Nanos> parts(std::int64_t count) {
    std::vector<Nanos> out;
    Nanos left = cost_;
    for (; count > 1; --count) left -= out.emplace_back(stage_.dice.about(left / count));
    out.push_back(left);
    return out;
  }

  Script::Step set_clock(std::int64_t khz, bool hot) {
    return [&stage = stage_, khz, hot](Machine& machine) {
      stage.frequency_pinned = khz != Machine::kBigTopKhz;
      if (hot) {
        machine.record().temperature("cpu-big", stage.frequency_pinned ? 96'000 : 84'000);
        machine.record().cooling("cpufreq-cpu4", stage.frequency_pinned ? 12 : 0);
        machine.record().cpu_limits(Machine::first_cpu(Cluster::kBig), Machine::kLowestKhz, khz);
      }
      machine.set_frequency(Cluster::kBig, khz);
    };
  }

  Nanos cost_;
  Stage& stage_;
  Trouble& trouble_;
};

}  // namespace

std::vector<std::string> plant(Cause cause, Nanos cost, Stage& stage, Trouble& trouble) {
  Planter planter(cost, stage, trouble);
  switch (cause) {
    case Cause::kUiWork: return planter.ui_work();
    case Cause::kRenderWork: return planter.render_work();
    case Cause::kShaderCompile: return planter.shader_compile();
    case Cause::kTextureUpload: return planter.texture_upload();
    case Cause::kBinder: return planter.binder();
    case Cause::kLock: return planter.lock();
    case Cause::kGc: return planter.gc();
    case Cause::kIo: return planter.io();
    case Cause::kJit: return planter.jit();
    case Cause::kSleep: return planter.sleep();
    case Cause::kCpuContention: return planter.cpu_contention();
    case Cause::kSlowCpu: return planter.slow_cpu();
    case Cause::kBufferWait: return planter.buffer_wait();
    case Cause::kGpu: return planter.gpu();
    case Cause::kCompositor: return planter.compositor();
    case Cause::kMemoryPressure: return planter.memory_pressure();
    case Cause::kUnknown: break;
  }
  throw std::invalid_argument("an unknown cause cannot be planted");
}

}  // namespace frameowl::sim
