#include "live/script/script.h"

#include <duktape.h>

#include <cmath>
#include <cstdlib>

#include "base/clock.h"

namespace frameowl::metrics {
namespace {

constexpr std::size_t kMaxText = 2 << 20;
constexpr std::size_t kMaxBytes = 16 << 20;
constexpr int kTurnsToLoad = 1000;
constexpr int kTurnsPerCall = 100;
constexpr Nanos kBatchTime = 2 * kSecond;

// A built-in's own loop cannot be stopped, so only those without one stay.
constexpr std::string_view kDisarm = R"js(
(function (global) {
  var names = Object.getOwnPropertyNames;
  function strip(object, keep) {
    for (var all = names(object), i = 0; i < all.length; i++) {
      if (keep[all[i]] !== 1) delete object[all[i]];
    }
  }
  strip(Array.prototype, {push: 1, pop: 1});
  strip(String.prototype, {});
  strip(RegExp.prototype, {});
  strip(Function.prototype, {});
  strip(Object.prototype, {hasOwnProperty: 1});
  delete Math.random;
  strip(global, {Math: 1, Number: 1, isNaN: 1, isFinite: 1, parseInt: 1, parseFloat: 1});
})(this);
)js";

// Each block begins with its size.
constexpr std::size_t kHeader = alignof(std::max_align_t);

void* resize(void* owner, void* memory, std::size_t size) {
  Script::Budget& budget = *static_cast<Script::Budget*>(owner);
  void* block = memory == nullptr ? nullptr : static_cast<char*>(memory) - kHeader;
  const std::size_t others = budget.bytes - (block == nullptr ? 0 : *static_cast<std::size_t*>(block));
  if (size == 0) {
    std::free(block);
    budget.bytes = others;
    return nullptr;
  }
  void* resized = size > kMaxBytes - others ? nullptr : std::realloc(block, size + kHeader);
  if (resized == nullptr) {
    budget.exceeded = true;
    return nullptr;
  }
  budget.bytes = others + size;
  *static_cast<std::size_t*>(resized) = size;
  return static_cast<char*>(resized) + kHeader;
}

void* allocate(void* owner, std::size_t size) { return resize(owner, nullptr, size); }
void release(void* owner, void* memory) { resize(owner, memory, 0); }

struct Global {
  const std::string& name;
  double value = 0;
};

// These two run under duk_safe_call, since a script can make any access to a global throw.
duk_ret_t set_global(duk_context* heap, void* data) {
  const Global& global = *static_cast<Global*>(data);
  duk_push_number(heap, global.value);
  duk_put_global_lstring(heap, global.name.data(), global.name.size());
  return 0;
}

duk_ret_t call_global(duk_context* heap, void* data) {
  Global& global = *static_cast<Global*>(data);
  duk_get_global_lstring(heap, global.name.data(), global.name.size());
  duk_call(heap, 0);
  global.value = duk_get_number_default(heap, -1, NAN);
  return 0;
}

}  // namespace

Script::Script(std::string_view text)
    : budget_{.turns = kTurnsToLoad}, heap_(duk_create_heap(allocate, resize, release, &budget_, nullptr)) {
  start_batch();
  const auto run = [&](std::string_view code) {
    return duk_peval_lstring_noresult(heap_, code.data(), code.size()) == 0;
  };
  if (heap_ == nullptr || text.empty() || text.size() > kMaxText || !run(kDisarm) || !run(text))
    budget_.exceeded = true;
}

Script::~Script() {
  if (heap_ != nullptr) duk_destroy_heap(heap_);
}

void Script::start_batch() { budget_.deadline = steady_now() + kBatchTime; }

void Script::set(const std::string& global, double value) {
  Global data{global, value};
  budget_.turns = kTurnsPerCall;
  if (!broken()) duk_safe_call(heap_, set_global, &data, 0, 0);
}

std::optional<double> Script::call(const std::string& function) {
  Global data{function};
  budget_.turns = kTurnsPerCall;
  if (broken() || duk_safe_call(heap_, call_global, &data, 0, 0) != DUK_EXEC_SUCCESS || broken())
    return std::nullopt;
  return data.value;
}

}  // namespace frameowl::metrics

// Once it says yes it must go on saying so, or a script could catch the error.
extern "C" int frameowl_script_must_stop(void* budget) {
  auto& left = *static_cast<frameowl::metrics::Script::Budget*>(budget);
  if (--left.turns < 0 || frameowl::steady_now() > left.deadline) left.exceeded = true;
  return left.exceeded ? 1 : 0;
}
