#include "import/perfetto/bundle_times.h"

#include <protozero/pbf_writer.hpp>
#include <vector>

#include "import/perfetto/fields.h"

namespace frameowl::perfetto {
namespace {

namespace bundle_field {
enum { kEvent = 2, kCompact = 4, kFtraceTime = 6, kBootTime = 7 };
// Of CompactSched: the columns of switches come before those of wakings, and each group begins with times.
enum { kSwitchTimes = 1, kThreadNames = 5, kWakingTimes = 7 };
}  // namespace bundle_field

Nanos as_time(std::uint64_t value) {
  return static_cast<Nanos>(std::min<std::uint64_t>(value, kMaxTime / 2));
}

Nanos time_of_event(std::string_view event) { return as_time(Message<1>(event)[1].value); }

// Old kernels trace on a clock of their own.
Nanos shift_of(const Field& field) {
  if (field.number == bundle_field::kFtraceTime) return -as_time(field.value);
  return field.number == bundle_field::kBootTime ? as_time(field.value) : 0;
}

template <class Visit>
void for_each_time(std::string_view compact, std::uint32_t column, const Visit& visit) {
  std::uint64_t time = 0;
  for_each_field(compact, column, [&](const Field& field) {
    for_each_value(field, [&](std::uint64_t delta) { visit(as_time(time += delta)); });
  });
}

std::string compact_until(std::string_view compact, Nanos end) {
  std::array<std::size_t, 2> kept = {};
  for_each_time(compact, bundle_field::kSwitchTimes, [&](Nanos time) { kept[0] += time <= end ? 1 : 0; });
  for_each_time(compact, bundle_field::kWakingTimes, [&](Nanos time) { kept[1] += time <= end ? 1 : 0; });
  std::string out;
  protozero::pbf_writer writer(out);
  for_each_field(compact, [&](const Field& field) {
    if (field.number >= protozero::pbf_tag_type{1} << 14) return;
    if (field.number == bundle_field::kThreadNames)
      return writer.add_string(field.number, std::string(field.bytes));
    std::vector<std::uint64_t> column;
    for_each_value(field, [&](std::uint64_t value) { column.push_back(value); });
    column.resize(std::min(column.size(), kept[field.number < bundle_field::kWakingTimes ? 0 : 1]));
    writer.add_packed_uint64(field.number, column.begin(), column.end());
  });
  return out;
}

}  // namespace

Interval times_of_bundle(std::string_view bundle) {
  Interval times = {kMaxTime, 0};
  const auto widen = [&](Nanos time) { times = {std::min(times.start, time), std::max(times.end, time)}; };
  Nanos shift = 0;
  std::string_view first;
  std::string_view last;
  for_each_field(bundle, [&](const Field& field) {
    if (field.number == bundle_field::kEvent) {
      last = field.bytes;
      if (first.empty()) first = last;
    } else if (field.number == bundle_field::kCompact) {
      for_each_time(field.bytes, bundle_field::kSwitchTimes, widen);
      for_each_time(field.bytes, bundle_field::kWakingTimes, widen);
    } else {
      shift = std::clamp(shift + shift_of(field), -kMaxTime / 2, kMaxTime / 2);
    }
  });
  if (!first.empty()) widen(time_of_event(first));
  if (!last.empty()) widen(time_of_event(last));
  return times.start > times.end ? times : Interval{times.start + shift, times.end + shift};
}

std::string bundle_within(std::string_view bundle, Interval span) {
  const Message<bundle_field::kBootTime> head(bundle);
  const Nanos shift = shift_of(head[bundle_field::kFtraceTime]) + shift_of(head[bundle_field::kBootTime]);
  std::string out;
  const char* const end = bundle.data() + bundle.size();
  for (const char* at = bundle.data(); at != end;) {
    const char* const start = at;
    const Field field = read_field(at, end);
    if (field.number == bundle_field::kCompact) {
      protozero::pbf_writer(out).add_string(field.number, compact_until(field.bytes, span.end - shift));
    } else if (field.number != bundle_field::kEvent || span.contains(time_of_event(field.bytes) + shift)) {
      out.append(start, at);
    }
  }
  return out;
}

}  // namespace frameowl::perfetto
