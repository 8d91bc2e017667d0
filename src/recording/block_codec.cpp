#include "recording/block_codec.h"

#include <cmath>
#include <protozero/pbf_reader.hpp>
#include <protozero/pbf_writer.hpp>

#include "catalog/reasons.h"
#include "recording/facts.h"
#include "recording/store.h"

namespace frameowl::recording {
namespace {

using Tag = protozero::pbf_tag_type;
using In = protozero::pbf_reader;
using Out = protozero::pbf_writer;

constexpr Tag kListItem = 1;
enum class FactField : Tag { kSection = 1, kName, kNumber, kText };
enum class KeyField : Tag { kMetric = 1, kInstance };
enum class TickField : Tag { kSeries = 1, kClosing, kValues, kReason, kDetail, kFrames, kMark };
// What few samples have.
enum class DetailField : Tag { kSample = 1, kLength, kPolicy, kFormula, kSourceId, kAge, kNovel };
enum class MarkField : Tag { kTime = 1, kKind, kText };
enum class AttachmentField : Tag { kId = 1, kTime, kKind, kDescription, kSize, kBytes };
// A frame is these flags, the time since the frame before, and then the numbers that the flags name.
constexpr std::int64_t kHasFrameTime = 1;
constexpr std::int64_t kHasSlack = 2;

template <class Field>
constexpr Tag tag(Field field) {
  return static_cast<Tag>(field);
}

void expect(bool condition) {
  if (!condition) throw protozero::exception();
}

std::string_view text_in(In& in) {
  expect(in.wire_type() == protozero::pbf_wire_type::length_delimited);
  const protozero::data_view view = in.get_view();
  return {view.data(), view.size()};
}

std::int64_t number_in(In& in) {
  expect(in.wire_type() == protozero::pbf_wire_type::varint);
  return in.get_sint64();
}

Nanos as_time(std::int64_t number) {
  expect(is_stored_time(number));
  return number;
}

// `take` reads each field, or skips it.
template <class Field, class Take>
void for_each_tag(std::string_view message, const Take& take) {
  for (In in(message.data(), message.size()); in.next();) take(static_cast<Field>(in.tag()), in);
}

template <class Take>
void for_each_item(std::string_view list, const Take& take) {
  for_each_tag<Tag>(list, [&](Tag field, In& in) { field == kListItem ? take(text_in(in)) : in.skip(); });
}

void add_text(Out& out, Tag field, std::string_view text) { out.add_bytes(field, text.data(), text.size()); }

void add_detail(Out& tick, const Sample& sample, std::size_t index) {
  using enum DetailField;
  Out out(tick, tag(TickField::kDetail));
  out.add_sint64(tag(kSample), static_cast<std::int64_t>(index));
  if (sample.length != 0) out.add_sint64(tag(kLength), sample.length);
  if (!sample.receipt) return;
  out.add_string(tag(kPolicy), sample.receipt->policy);
  out.add_string(tag(kFormula), sample.receipt->formula);
  out.add_string(tag(kSourceId), sample.receipt->source_id);
  if (sample.receipt->age) out.add_sint64(tag(kAge), *sample.receipt->age);
  out.add_sint64(tag(kNovel), sample.receipt->novel ? 1 : 0);
}

void read_detail(std::string_view detail, std::vector<Sample>& samples) {
  std::uint64_t index = UINT64_MAX;
  Nanos length = 0;
  Receipt receipt;
  bool has_receipt = false;
  for_each_tag<DetailField>(detail, [&](DetailField field, In& in) {
    has_receipt |= field == DetailField::kPolicy;
    switch (field) {
      case DetailField::kSample: index = number_in(in); break;
      case DetailField::kLength: length = as_time(number_in(in)); break;
      case DetailField::kPolicy: receipt.policy = text_in(in); break;
      case DetailField::kFormula: receipt.formula = text_in(in); break;
      case DetailField::kSourceId: receipt.source_id = text_in(in); break;
      case DetailField::kAge: receipt.age = number_in(in); break;
      case DetailField::kNovel: receipt.novel = number_in(in) != 0; break;
      default: in.skip();
    }
  });
  expect(index < samples.size());
  samples[index].length = length;
  if (has_receipt) samples[index].receipt = std::move(receipt);
}

void add_frames(Out& tick, const std::vector<Present>& frames) {
  protozero::packed_field_sint64 numbers(tick, tag(TickField::kFrames));
  Nanos before = 0;
  for (const Present& frame : frames) {
    numbers.add_element((frame.frame_time ? kHasFrameTime : 0) | (frame.slack ? kHasSlack : 0));
    numbers.add_element(frame.time - std::exchange(before, frame.time));
    if (frame.frame_time) numbers.add_element(*frame.frame_time);
    if (frame.slack) numbers.add_element(*frame.slack);
  }
}

void read_frames(std::string_view numbers, std::vector<Present>& frames) {
  const char* next = numbers.data();
  const char* const end = next + numbers.size();
  const auto take = [&] { return as_time(protozero::decode_zigzag64(protozero::decode_varint(&next, end))); };
  Nanos time = 0;
  while (next != end) {
    const std::int64_t flags = take();
    time = as_time(time + take());
    Present& frame = frames.emplace_back(Present{time});
    if ((flags & kHasFrameTime) != 0) frame.frame_time = take();
    if ((flags & kHasSlack) != 0) frame.slack = take();
  }
}

// A missing value is NaN, and has the next of the reasons.
void read_values(std::string_view values, std::span<const std::string_view> reasons,
                 std::vector<Sample>& samples) {
  expect(values.size() == samples.size() * sizeof(double));
  std::size_t missing = 0;
  for (Sample& sample : samples) {
    double value = 0;
    values.remove_prefix(values.copy(reinterpret_cast<char*>(&value), sizeof value));
    expect(std::isfinite(value) || missing < reasons.size());
    sample.value = std::isfinite(value) ? Measured(value) : Measured::missing(lasting(reasons[missing++]));
  }
}

}  // namespace

std::string encode_info(const RecordingInfo& info) {
  std::string content;
  Out list(content);
  for (const Fact& fact : facts_of(info)) {
    Out out(list, kListItem);
    out.add_string(tag(FactField::kSection), fact.section);
    out.add_string(tag(FactField::kName), fact.name);
    if (const auto* number = std::get_if<std::int64_t>(&fact.value)) {
      out.add_sint64(tag(FactField::kNumber), *number);
    } else {
      out.add_string(tag(FactField::kText), std::get<std::string>(fact.value));
    }
  }
  return content;
}

RecordingInfo decode_info(std::string_view content) {
  std::vector<Fact> facts;
  for_each_item(content, [&](std::string_view item) {
    Fact& fact = facts.emplace_back();
    for_each_tag<FactField>(item, [&](FactField field, In& in) {
      switch (field) {
        case FactField::kSection: fact.section = text_in(in); break;
        case FactField::kName: fact.name = text_in(in); break;
        case FactField::kNumber: fact.value = number_in(in); break;
        case FactField::kText: fact.value = std::string(text_in(in)); break;
        default: in.skip();
      }
    });
  });
  return info_of(facts);
}

std::string encode_series(std::span<const Sample* const> samples) {
  std::string content;
  Out list(content);
  for (const Sample* sample : samples) {
    Out out(list, kListItem);
    out.add_string(tag(KeyField::kMetric), sample->series.metric);
    if (!sample->series.instance.empty()) out.add_string(tag(KeyField::kInstance), sample->series.instance);
  }
  return content;
}

std::vector<Sample> decode_series(std::string_view content) {
  std::vector<Sample> samples;
  for_each_item(content, [&](std::string_view item) {
    SeriesKey& key = samples.emplace_back().series;
    for_each_tag<KeyField>(item, [&](KeyField field, In& in) {
      switch (field) {
        case KeyField::kMetric: key.metric = text_in(in); break;
        case KeyField::kInstance: key.instance = text_in(in); break;
        default: in.skip();
      }
    });
  });
  return samples;
}

std::string encode_tick(const Tick& tick, std::span<const Sample* const> samples, std::int64_t series) {
  std::string content;
  Out out(content);
  out.add_sint64(tag(TickField::kSeries), series);
  if (tick.closing) out.add_sint64(tag(TickField::kClosing), 1);
  std::vector<double> values;
  for (const Sample* sample : samples) {
    const Measured& value = sample->value;
    if (sample->receipt || sample->length != 0) add_detail(out, *sample, values.size());
    values.push_back(value ? *value : NAN);
    if (std::isfinite(values.back())) continue;
    add_text(out, tag(TickField::kReason), value ? metrics::reason::kNotANumber : value.reason());
  }
  out.add_packed_double(tag(TickField::kValues), values.begin(), values.end());
  add_frames(out, tick.frames);
  for (const Mark& mark : tick.marks) out.add_string(tag(TickField::kMark), encode_mark(mark));
  return content;
}

std::int64_t series_of_tick(std::string_view content) {
  In in(content.data(), content.size());
  expect(in.next(tag(TickField::kSeries)));
  return number_in(in);
}

void decode_tick(std::string_view content, Tick& tick) {
  tick.closing = false;
  tick.frames.clear();
  tick.marks.clear();
  for (Sample& sample : tick.samples) {
    sample.receipt.reset();
    sample.length = 0;
  }
  std::string_view values;
  std::vector<std::string_view> reasons;
  for_each_tag<TickField>(content, [&](TickField field, In& in) {
    switch (field) {
      case TickField::kClosing: tick.closing = number_in(in) != 0; break;
      case TickField::kValues: values = text_in(in); break;
      case TickField::kReason: reasons.push_back(text_in(in)); break;
      case TickField::kDetail: read_detail(text_in(in), tick.samples); break;
      case TickField::kFrames: read_frames(text_in(in), tick.frames); break;
      case TickField::kMark: tick.marks.push_back(decode_mark(text_in(in))); break;
      default: in.skip();
    }
  });
  read_values(values, reasons, tick.samples);
}

std::string encode_mark(const Mark& mark) {
  std::string content;
  Out out(content);
  out.add_sint64(tag(MarkField::kTime), mark.time);
  out.add_string(tag(MarkField::kKind), mark.kind);
  out.add_string(tag(MarkField::kText), mark.text);
  return content;
}

Mark decode_mark(std::string_view content) {
  Mark mark;
  for_each_tag<MarkField>(content, [&](MarkField field, In& in) {
    switch (field) {
      case MarkField::kTime: mark.time = as_time(number_in(in)); break;
      case MarkField::kKind: mark.kind = text_in(in); break;
      case MarkField::kText: mark.text = text_in(in); break;
      default: in.skip();
    }
  });
  return mark;
}

std::string encode_attachment(const StoredAttachment& stored) {
  const Attachment& attachment = stored.attachment;
  std::string content;
  Out out(content);
  out.add_sint64(tag(AttachmentField::kId), attachment.id);
  out.add_sint64(tag(AttachmentField::kTime), attachment.time);
  out.add_string(tag(AttachmentField::kKind), attachment.kind);
  out.add_string(tag(AttachmentField::kDescription), attachment.description);
  out.add_sint64(tag(AttachmentField::kSize), static_cast<std::int64_t>(attachment.size));
  out.add_sint64(tag(AttachmentField::kBytes), stored.bytes);
  return content;
}

StoredAttachment decode_attachment(std::string_view content) {
  StoredAttachment stored;
  Attachment& attachment = stored.attachment;
  for_each_tag<AttachmentField>(content, [&](AttachmentField field, In& in) {
    switch (field) {
      case AttachmentField::kId: attachment.id = number_in(in); break;
      case AttachmentField::kTime: attachment.time = as_time(number_in(in)); break;
      case AttachmentField::kKind: attachment.kind = text_in(in); break;
      case AttachmentField::kDescription: attachment.description = text_in(in); break;
      case AttachmentField::kSize: attachment.size = number_in(in); break;
      case AttachmentField::kBytes: stored.bytes = number_in(in); break;
      default: in.skip();
    }
  });
  return stored;
}

}  // namespace frameowl::recording
