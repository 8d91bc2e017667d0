#include "app/config/trace_rates.h"

#include <algorithm>
#include <set>

#include "base/error.h"
#include "capture_config/settings.h"

namespace frameowl::config {
namespace {

constexpr double kBytesPerMib = 1 << 20;

std::optional<std::uint32_t> buffer_of(const Capture& capture, std::string_view source) {
  for (const RequestedSource& requested : capture.requested_sources) {
    if (requested.name == source) return requested.buffer;
  }
  if (capture.requested_sources.empty() && capture.buffers.size() == 1) return 0;
  return std::nullopt;
}

// How a buffer that wrapped or filled up came to hold only part of the recording.
const Loss* overflow_of(const Capture& capture, std::optional<std::uint32_t> buffer) {
  for (const Loss& loss : capture.losses) {
    const bool overflow = loss.kind == Loss::Kind::kBufferWrapped || loss.kind == Loss::Kind::kBufferFull;
    if (overflow && (!buffer || !loss.buffer || loss.buffer == buffer)) return &loss;
  }
  return nullptr;
}

// The time that a buffer's data in the file stands for; 0 if unknown.
Nanos time_covered(const Run& trace, std::optional<std::uint32_t> buffer) {
  const Loss* overflow = overflow_of(trace.capture, buffer);
  if (!overflow) return trace.span.length();
  if (buffer == buffer_of(trace.capture, kFtraceSource) && !trace.sched_span.empty())
    return trace.sched_span.length();
  if (overflow->window) return trace.span.length() - overflow->window->clipped_to(trace.span).length();
  return trace.capture.buffers.size() == 1 ? trace.span.length() : 0;
}

// The bytes of its buffer that a source used during time_covered(). A buffer takes whole chunks, full or
// not, so this is the source's share of what the buffer took, and more than its bytes in the file.
double bytes_used(const Capture& capture, const std::string& source) {
  const auto found = capture.source_bytes.find(source);
  const double own = found == capture.source_bytes.end() ? 0 : static_cast<double>(found->second);
  const std::optional<std::uint32_t> buffer = buffer_of(capture, source);
  if (!buffer || *buffer >= capture.buffers.size()) return own;
  const CentralBuffer& central = capture.buffers[*buffer];
  const auto taken =
      static_cast<double>(overflow_of(capture, buffer) ? std::min(central.size_bytes, central.written_bytes)
                                                       : central.written_bytes);
  const auto shares_buffer = [&](const RequestedSource& other) { return other.buffer == buffer; };
  if (std::count_if(capture.requested_sources.begin(), capture.requested_sources.end(), shares_buffer) == 1)
    return std::max(own, taken);
  double in_file = 0;
  for (const auto& [other, bytes] : capture.source_bytes) {
    if (buffer_of(capture, other) == buffer) in_file += static_cast<double>(bytes);
  }
  return in_file == 0 ? 0 : std::max(own, taken * own / in_file);
}

// By the trace's config where it has one: the service itself writes packets that look like a source's.
std::set<std::string> recorded_sources(const Capture& capture) {
  std::set<std::string> names;
  for (const RequestedSource& requested : capture.requested_sources) names.insert(requested.name);
  if (!names.empty()) return names;
  for (const auto& [name, bytes] : capture.source_bytes) names.insert(name);
  return names;
}

bool has_other_categories(const Node& root, const Capture& capture) {
  std::set<std::string> categories;
  for (const Node* source : sources_named(root, kFtraceSource)) {
    for (const Node* category : source->block("ftrace_config").all("atrace_categories"))
      categories.insert(category->value);
  }
  return categories != std::set(capture.atrace_categories.begin(), capture.atrace_categories.end());
}

bool has_loss(const Capture& capture, Loss::Kind kind) {
  return std::any_of(capture.losses.begin(), capture.losses.end(),
                     [&](const Loss& loss) { return loss.kind == kind; });
}

}  // namespace

WriteRates measure_rates(const Run& trace) {
  WriteRates rates;
  for (const std::string& source : recorded_sources(trace.capture)) {
    const double bytes = bytes_used(trace.capture, source);
    const Nanos covered = time_covered(trace, buffer_of(trace.capture, source));
    if (bytes > 0 && covered > 0) rates[source] = bytes / kBytesPerMib / to_seconds(covered);
  }
  return rates;
}

Estimate estimate_from_trace(const Node& root, const Run& trace) {
  const Capture& capture = trace.capture;
  Estimate result = estimate(root, measure_rates(trace));
  if (std::none_of(result.sources.begin(), result.sources.end(),
                   [](const SourceRate& source) { return source.basis == Basis::kMeasured; })) {
    throw Error(
        Error::Kind::kInput, say("the trace gives no write rate for any data source of this config"),
        say("Give a Perfetto trace that was recorded with this config or a like one, or leave out --trace."));
  }
  if (capture.simulated) result.notes.push_back(say("The trace is simulated, and so are its rates."));
  if (capture.source_bytes.contains(std::string(kFtraceSource)) && has_other_categories(root, capture)) {
    result.notes.push_back(say(
        "The trace was not recorded with this config's atrace categories, so ftrace's rate will differ."));
  }
  if (has_loss(capture, Loss::Kind::kKernelBuffer)) {
    result.notes.push_back(say("The trace lost events in the kernel buffers, so the true rates are higher."));
  }
  if (has_loss(capture, Loss::Kind::kSharedMemory)) {
    result.notes.push_back(say("The trace lost packets in shared memory, so the true rates are higher."));
  }
  return result;
}

}  // namespace frameowl::config
