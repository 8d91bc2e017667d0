#include "analysis/frames/slice_names.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/parallel.h"
#include "base/text.h"
#include "catalog/engines.h"

namespace frameowl {
namespace {

using enum SliceRole;

enum Option : unsigned {
  // Else the text is a prefix.
  kWhole = 1,
  // The rest of the name is left out of the label.
  kCutLabel = 2,
  kScaffolding = 4,
  kOwn = 8,
};

struct Rule {
  std::string_view text;
  SliceRole role = kOther;
  unsigned options = 0;
  UiPhase phase = UiPhase::kOther;
  Cause cause = Cause::kUnknown;
};

// The first that fits counts. The names are those of Android, ART, Skia and AndroidX.
constexpr auto kRules = std::to_array<Rule>({
    {"Choreographer#doFrame - resynced", kResync, kCutLabel | kScaffolding},
    {"Choreographer#doFrame", kDoFrame, kCutLabel | kScaffolding},
    {"android.view.Choreographer$", kOther, kCutLabel | kScaffolding},
    {"DrawFrame", kDrawFrame, kCutLabel | kScaffolding},
    {"Drawing ", kOther, kCutLabel | kScaffolding},
    {"eglSwapBuffers", kSwap, kCutLabel},
    {"QueuePresentKHR", kSwap, kCutLabel},
    {"vkQueuePresentKHR", kSwap, kCutLabel},
    {"queueBuffer", kQueueBuffer, kCutLabel},
    {"dequeueBuffer", kDequeueBuffer, kCutLabel},
    {"AcquireNextImageKHR", kDequeueBuffer, kCutLabel},
    {"waitForBufferRelease", kDequeueBuffer, kCutLabel},
    {"query", kOther, kWhole},
    {"postAndWait", kRenderWait, kScaffolding, UiPhase::kDraw},
    {"waiting for GPU completion", kGpuCompletion, kCutLabel},
    {"waitOnFences", kGpuWait, kCutLabel},
    {"waitForever", kFenceWait, kCutLabel},
    {"Throttling EGL Production", kGpuWait, kCutLabel},
    {"eglClientWaitSync", kGpuWait, kCutLabel},
    {"glFinish", kGpuWait, kWhole},
    {kFenceWaitSlice, kFenceWait},
    {"monitor contention with owner", kLock},
    {"Lock contention on GC", kGc},
    {"Lock contention on", kLock},
    {"Contending for pthread mutex", kLock},
    {"GC: Wait For", kGc},
    {"WaitForGcToComplete", kGc},
    {"Suspending mutator threads", kSuspendAll},
    {"Mutator threads suspended for", kSuspendAll},
    {"ThreadFlipSuspendAll", kSuspendAll},
    {"ThreadListFlip", kSuspendAll},
    {"JIT compiling", kCodeLoading, kCutLabel},
    {"VerifyClass", kCodeLoading, kCutLabel},
    {"OpenDexFilesFromOat", kCodeLoading, kCutLabel},
    {"dlopen", kCodeLoading, kCutLabel},
    {kDirectReclaimSlice, kReclaim},
    {"binder transaction", kBinder, kWhole},
    {"AIDL::", kBinder},
    {"HIDL::", kBinder},
    {"lmk,", kKill, kCutLabel},
    {"launchingActivity#", kLaunch},
    {"MetricsLogger:launchObserverNotifyIntentStarted", kLaunch},
    {"bindApplication", kLaunch, kWhole},
    {"activityStart", kLaunch, kWhole},
    {"activityRestart", kLaunch, kWhole},
    {"activityResume", kLaunch, kWhole},
    {"reportFullyDrawn", kLaunch, kCutLabel},
    {"clientTransactionExecuted", kOther, kScaffolding},
    {"input", kOther, kWhole | kScaffolding, UiPhase::kInput},
    {"deliverInputEvent", kInput, kCutLabel | kScaffolding, UiPhase::kInput},
    {"dispatchInputEvent", kOther, kCutLabel | kScaffolding, UiPhase::kInput},
    {"animation", kOther, kWhole | kScaffolding, UiPhase::kAnimation},
    {"insets_animation", kOther, kWhole | kScaffolding, UiPhase::kAnimation},
    {"Recomposer:animation", kOther, kScaffolding, UiPhase::kAnimation},
    {"Recomposer:recompose", kOther, kScaffolding, UiPhase::kRecomposition},
    {"Compose:lazy:prefetch", kOther, 0, UiPhase::kList},
    {"compose:lazy:prefetch", kOther, 0, UiPhase::kList},
    {"compose:lazylist:prefetch", kOther, 0, UiPhase::kList},
    {"Compose:", kOther, 0, UiPhase::kRecomposition},
    {"inflate", kOther, kWhole, UiPhase::kInflation},
    {"traversal", kOther, kWhole | kScaffolding},
    {"performTraversals", kOther, kWhole | kScaffolding},
    {"commit", kOther, kWhole | kScaffolding},
    {"measure", kOther, kWhole | kScaffolding, UiPhase::kLayout},
    {"layout", kOther, kWhole | kScaffolding, UiPhase::kLayout},
    {"AndroidOwner:onMeasure", kOther, 0, UiPhase::kLayout},
    {"AndroidOwner:onLayout", kOther, 0, UiPhase::kLayout},
    {"AndroidOwner:measureAndLayout", kOther, 0, UiPhase::kLayout},
    {"draw", kOther, kWhole | kScaffolding, UiPhase::kDraw},
    {"draw-", kOther, kScaffolding, UiPhase::kDraw},
    {"Record View#draw()", kOther, kScaffolding, UiPhase::kDraw},
    {"RV OnBindView", kOther, 0, UiPhase::kList},
    {"RV onBindViewHolder", kOther, 0, UiPhase::kList},
    {"RV CreateView", kOther, 0, UiPhase::kList},
    {"RV onCreateViewHolder", kOther, 0, UiPhase::kList},
    {"RV Prefetch", kOther, 0, UiPhase::kList},
    {"RV Nested Prefetch", kOther, 0, UiPhase::kList},
    {"RV Scroll", kOther, kScaffolding},
    {"RV OnLayout", kOther, kScaffolding, UiPhase::kLayout},
    {"obtainView", kOther, kWhole, UiPhase::kList},
    {"setupListItem", kOther, kWhole, UiPhase::kList},
});

Cause cause_of(const Rule& rule) {
  switch (rule.role) {
    case kLock: return Cause::kLock;
    case kGc:
    case kSuspendAll: return Cause::kGc;
    case kCodeLoading: return Cause::kJit;
    case kReclaim: return Cause::kMemoryPressure;
    case kDequeueBuffer: return Cause::kBufferWait;
    case kFrameCap: return Cause::kSleep;
    case kGpuCompletion:
    case kFenceWait:
    case kGpuWait: return Cause::kGpu;
    default: return rule.cause;
  }
}

using RulesByLetter = std::array<std::vector<Rule>, 256>;

RulesByLetter gather_rules() {
  RulesByLetter rules;
  const auto add = [&](const Rule& rule) { rules[static_cast<unsigned char>(rule.text[0])].push_back(rule); };
  std::ranges::for_each(kRules, add);
  for (const Cause cause : all_causes()) {
    for (const std::string_view start : info_of(cause).slices) add({start, kOther, kCutLabel, {}, cause});
  }
  for (const catalog::Engine& engine : catalog::engines()) {
    for (const std::string_view start : engine.slices("build_slices")) add({start, kBuild, kOwn});
    for (const std::string_view start : engine.slices("raster_slices")) add({start, kRaster, kOwn});
    for (const std::string_view start : engine.slices("cap_slices")) add({start, kFrameCap});
    for (const std::string_view start : engine.slices("wait_slices")) add({start, kStageWait});
  }
  catalog::read_lines("framework-slices", [&](std::string_view start) {
    add({start});
    return true;
  });
  return rules;
}

// Names that are told by their end or their shape. A rule's text is then the label.
std::optional<Rule> match_shape(std::string_view name) {
  if (name.starts_with('L') && name.ends_with(';')) return Rule{"class loading", kCodeLoading, kCutLabel};
  if (name.starts_with("Upload ") && name.ends_with(" Texture"))
    return Rule{"Texture upload", kOther, kCutLabel, {}, Cause::kTextureUpload};
  if (name.ends_with(" GC")) return Rule{name, kGc};
  if (name.ends_with(')') && contains(name, ".kt:") && contains(name, " ("))
    return Rule{name, kComposable, name.starts_with("androidx.") ? 0U : kOwn, UiPhase::kRecomposition};
  if (name.ends_with(" bitmap") || name.ends_with(" HW Layer")) return Rule{name};
  return std::nullopt;
}

Rule rule_for(std::string_view name) {
  static const RulesByLetter rules = gather_rules();
  const std::vector<Rule>& candidates = rules[static_cast<unsigned char>(name[0])];
  const auto found = std::ranges::find_if(candidates, [&](const Rule& rule) {
    return (rule.options & kWhole) != 0 ? name == rule.text : name.starts_with(rule.text);
  });
  const bool is_found = found != candidates.end();
  if (is_found && (found->role != kOther || found->options != 0 || found->phase != UiPhase::kOther))
    return *found;
  return match_shape(name).value_or(Rule{name, kOther, is_found ? 0U : kOwn});
}

using SignsByLetter = std::array<std::vector<std::pair<std::string_view, std::uint16_t>>, 256>;

SignsByLetter gather_signs() {
  SignsByLetter signs;
  std::uint16_t bit = 1;
  for (const catalog::Engine& engine : catalog::engines()) {
    for (const std::string_view key : {"sign_slices", "build_slices", "raster_slices"}) {
      for (const std::string_view start : engine.slices(key))
        signs[static_cast<unsigned char>(start[0])].emplace_back(start, bit);
    }
    bit *= 2;
  }
  return signs;
}

std::uint16_t engine_behind(std::string_view name) {
  static const SignsByLetter signs = gather_signs();
  for (const auto& [start, bit] : signs[static_cast<unsigned char>(name[0])]) {
    if (name.starts_with(start)) return bit;
  }
  return 0;
}

bool is_hex_digit(char c) { return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F'); }

// Where the counter, id or address that starts at `start` ends; `start` if the number is part of the name.
std::size_t end_of_id(std::string_view name, std::size_t start) {
  constexpr std::size_t kShortestId = 4;
  const auto end_of = [&](std::size_t from, bool (*fits)(char)) -> std::size_t {
    return std::find_if_not(name.begin() + from, name.end(), fits) - name.begin();
  };
  const char before = start > 0 ? name[start - 1] : ' ';
  if (name.substr(start).starts_with("0x") && !is_digit(before)) return end_of(start + 2, is_hex_digit);
  if ((before == '@' || before == '{') && end_of(start, is_hex_digit) >= start + kShortestId)
    return end_of(start, is_hex_digit);
  const std::size_t end = end_of(start, is_digit);
  const char after = end < name.size() ? name[end] : ' ';
  // A line of source, and the number of an interface's method or of a handler's message, stay the same.
  if ((before == ':' && after == ')') || name.substr(0, start).ends_with(":#") ||
      name.substr(0, start).ends_with(": #"))
    return start;
  const bool stands_alone = contains(" #=([-_:/", {&before, 1}) && contains(" ,)]/", {&after, 1});
  return end - start >= kShortestId || stands_alone ? end : start;
}

// Replaces with N the numbers that differ each time.
void fold_ids(std::string_view name, std::string& label) {
  label.reserve(name.size());
  for (std::size_t at = 0; at < name.size();) {
    const bool may_start = is_digit(name[at]) || (at > 0 && (name[at - 1] == '@' || name[at - 1] == '{'));
    const std::size_t end = may_start && (at == 0 || !is_digit(name[at - 1])) ? end_of_id(name, at) : at;
    label += end > at ? 'N' : name[at];
    at = std::max(end, at + 1);
  }
  if (label.ends_with(" N") && !name.ends_with(" N")) label.resize(label.size() - 2);
}

// All but its label's id.
SliceMeaning meaning_of(std::string_view name, std::string& label) {
  const Rule rule = rule_for(name);
  if ((rule.options & kCutLabel) == 0) {
    fold_ids(name, label);
  } else {
    label = rule.text.substr(0, rule.text.find_last_not_of(" $:,") + 1);
  }
  return {.role = rule.role,
          .phase = rule.phase,
          .is_scaffolding = (rule.options & kScaffolding) != 0,
          .is_own = (rule.options & kOwn) != 0,
          .cause = cause_of(rule),
          .engines = engine_behind(name)};
}

}  // namespace

SliceNames::SliceNames(const StringPool& strings, unsigned threads) : meanings_(strings.size()) {
  constexpr std::size_t kNamesAtATime = 512;
  std::vector<std::string> labels(strings.size());
  parallel_for((strings.size() + kNamesAtATime - 1) / kNamesAtATime, threads, [&](std::size_t part) {
    const std::size_t end = std::min(strings.size(), (part + 1) * kNamesAtATime);
    for (StringId id = std::max<std::size_t>(1, part * kNamesAtATime); id < end; ++id)
      meanings_[id] = meaning_of(strings[id], labels[id]);
  });
  for (StringId id = 1; id < strings.size(); ++id) {
    meanings_[id].label = labels_.intern(labels[id]);
    roles_ |= 1U << static_cast<unsigned>(meanings_[id].role);
  }
}

std::string without_numbers(std::string_view name) {
  if (name.starts_with("1.")) return std::string(name);
  if (name.starts_with("binder:") || name.starts_with("Binder:")) return std::string(name.substr(0, 7)) + "*";
  std::string text;
  for (const char c : name) {
    if (!is_digit(c) || !text.ends_with('*')) text += is_digit(c) ? '*' : c;
  }
  return text;
}

std::optional<std::int64_t> first_number(std::string_view text) {
  const std::size_t start = std::ranges::find_if(text, is_digit) - text.begin();
  if (start > 0 && text[start - 1] == '-') return std::nullopt;
  return leading_number<std::int64_t>(text.substr(start));
}

}  // namespace frameowl
