#include "analysis/frames/slice_names.h"

#include <algorithm>
#include <array>
#include <string>

#include "base/text.h"

namespace frameowl {
namespace {

using enum SliceRole;

enum Option : unsigned {
  // Else the text is a prefix.
  kWhole = 1,
  // The rest of the name is left out of the label.
  kCutLabel = 2,
  kScaffolding = 4,
};

struct Rule {
  std::string_view text;
  SliceRole role = kOther;
  unsigned options = 0;
  UiPhase phase = UiPhase::kOther;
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
    {"postAndWait", kRenderWait, kScaffolding, UiPhase::kDraw},
    {"waiting for GPU completion", kGpuWait, kCutLabel},
    {"waitOnFences", kGpuWait, kCutLabel},
    {"waitForever", kGpuWait, kCutLabel},
    {"Throttling EGL Production", kGpuWait, kCutLabel},
    {"eglClientWaitSync", kGpuWait, kCutLabel},
    {"glFinish", kGpuWait, kWhole},
    {kFenceWaitSlice, kGpuWait},
    {"shader_compile", kShader},
    {"ShaderCache::", kShader, kCutLabel},
    {"driver_compile_shader", kShader},
    {"driver_link_program", kShader},
    {"glCompileShader", kShader},
    {"glLinkProgram", kShader},
    {"linkProgram", kShader},
    {"Build GL Shader", kShader},
    {"Link GL Program", kShader},
    {"CreateGraphicsPipeline", kShader},
    {"Shader.CreateGPUProgram", kShader},
    {"Texture upload", kTexture, kCutLabel},
    {"Bitmap#prepareToDraw", kTexture, kCutLabel},
    {"glTexImage", kTexture},
    {"glTexSubImage", kTexture},
    {"monitor contention with owner", kLock},
    {"Lock contention on GC", kGc},
    {"Lock contention on", kLock},
    {"Contending for pthread mutex", kLock},
    {"GC: Wait For", kGc},
    {"WaitForGcToComplete", kGc},
    {"JIT compiling", kCodeLoading, kCutLabel},
    {"VerifyClass", kCodeLoading, kCutLabel},
    {"OpenDexFilesFromOat", kCodeLoading, kCutLabel},
    {"dlopen", kCodeLoading, kCutLabel},
    {kDirectReclaimSlice, kReclaim},
    {"binder transaction", kBinder, kWhole},
    {"AIDL::", kBinder},
    {"HIDL::", kBinder},
    {"launchingActivity#", kLaunch},
    {"MetricsLogger:launchObserverNotifyIntentStarted", kLaunch},
    {"bindApplication", kLaunch, kWhole},
    {"activityStart", kLaunch, kWhole},
    {"activityRestart", kLaunch, kWhole},
    {"activityResume", kLaunch, kWhole},
    {"reportFullyDrawn", kLaunch, kCutLabel},
    {"clientTransactionExecuted", kOther, kScaffolding},
    {"input", kOther, kWhole | kScaffolding, UiPhase::kInput},
    {"deliverInputEvent", kOther, kCutLabel | kScaffolding, UiPhase::kInput},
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

// Names that are told by their end or their shape. A rule's text is then the label.
Rule match_shape(std::string_view name) {
  if (name.starts_with('L') && name.ends_with(';')) return {"class loading", kCodeLoading, kCutLabel};
  if (name.starts_with("Upload ") && name.ends_with(" Texture"))
    return {"Texture upload", kTexture, kCutLabel};
  if (name.ends_with(" GC")) return {name, kGc};
  if (name.ends_with(')') && name.find(".kt:") != std::string_view::npos &&
      name.find(" (") != std::string_view::npos) {
    return {name, kComposable, 0, UiPhase::kRecomposition};
  }
  return {name};
}

// Replaces the numbers that differ each time: long ones that are no line number, and a lock's tid and
// waiters.
void strip_ids(std::string_view name, bool all_numbers, std::string& label) {
  constexpr std::size_t kShortestId = 4;
  label.clear();
  for (std::size_t at = 0; at < name.size();) {
    const std::size_t start = std::find_if(name.begin() + at, name.end(), is_digit) - name.begin();
    const std::size_t end = std::find_if_not(name.begin() + start, name.end(), is_digit) - name.begin();
    const bool is_line = start > 0 && name[start - 1] == ':' && name.substr(end).starts_with(')');
    const bool is_word =
        start > 0 && (name[start - 1] == '(' || name[start - 1] == '=' || name[start - 1] == ' ');
    const bool is_id = end > start && !is_line && (end - start >= kShortestId || (all_numbers && is_word));
    label.append(name.substr(at, (is_id ? start : end) - at)).append(is_id ? "N" : "");
    at = end;
  }
  if (label.ends_with(" N") && !name.ends_with(" N")) label.resize(label.size() - 2);
}

}  // namespace

SliceNames::SliceNames(const StringPool& strings) : meanings_(strings.size()) {
  std::array<std::vector<const Rule*>, 256> by_first_letter;
  for (const Rule& rule : kRules) by_first_letter[static_cast<unsigned char>(rule.text[0])].push_back(&rule);

  std::string stripped;
  for (StringId id = 1; id < strings.size(); ++id) {
    const std::string_view name = strings[id];
    const auto& candidates = by_first_letter[static_cast<unsigned char>(name[0])];
    const auto found = std::ranges::find_if(candidates, [&](const Rule* rule) {
      return (rule->options & kWhole) != 0 ? name == rule->text : name.starts_with(rule->text);
    });
    const Rule rule = found != candidates.end() ? **found : match_shape(name);
    std::string_view label = rule.text.substr(0, rule.text.find_last_not_of(" $") + 1);
    if ((rule.options & kCutLabel) == 0) {
      strip_ids(name, rule.role == kLock, stripped);
      label = stripped;
    }
    meanings_[id] = {labels_.intern(label), rule.role, rule.phase, (rule.options & kScaffolding) != 0};
    roles_ |= 1U << static_cast<unsigned>(rule.role);
  }
}

std::optional<std::int64_t> first_number(std::string_view text) {
  const std::size_t start = std::ranges::find_if(text, is_digit) - text.begin();
  if (start > 0 && text[start - 1] == '-') return std::nullopt;
  return leading_number<std::int64_t>(text.substr(start));
}

}  // namespace frameowl
