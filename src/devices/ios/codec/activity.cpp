#include "devices/ios/codec/activity.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

using ActivityItem = ActivityDecoder::Item;

constexpr std::size_t kMaxActivityItem = 1 << 20;
constexpr std::size_t kMaxActivityStack = 64 << 20;
// What an item counts towards those two, besides its bytes.
constexpr std::size_t kItemOverhead = 64;
constexpr std::size_t kMaxActivityColumns = 64;

[[noreturn]] void damaged_activity() { bad_data(say("a damaged activity trace")); }

const ActivityItem* part_of(const ActivityItem* item, std::size_t index) {
  return item != nullptr && index < item->parts.size() ? item->parts[index].get() : nullptr;
}

std::string_view text_in(const ActivityItem* item) {
  return item == nullptr ? std::string_view()
                         : up_to_nul(std::string_view(item->bytes).substr(0, kMaxActivityText));
}

std::uint64_t number_in(const ActivityItem* item) {
  return item == nullptr ? 0 : load_le(std::string_view(item->bytes).substr(0, 8));
}

// A piece of a message is its type and its value.
std::string text_of_piece(const ActivityItem* piece) {
  const std::string_view type = text_in(part_of(piece, 0));
  const ActivityItem* const value = part_of(piece, 1);
  if (type == "narrative-text" || type == "string") {
    if (value == nullptr || value->parts.empty()) return std::string(text_in(value));
    std::string joined;
    for (std::size_t i = 0; i < value->parts.size() && joined.size() < kMaxActivityText; ++i)
      joined += text_in(part_of(value, i));
    return joined;
  }
  if (piece == nullptr || type == "private") return "<private>";
  if (type == "address" || contains(type, "hex")) return fmt::format("{:x}", number_in(value));
  if (type.starts_with("uint")) return std::to_string(number_in(value));
  if (type.starts_with("int")) return std::to_string(static_cast<std::int64_t>(number_in(value)));
  return fmt::format("<{}>", type);
}

std::string text_of_message(const ActivityItem* message) {
  std::string text;
  for (std::size_t i = 0; message != nullptr && i < message->parts.size() && text.size() < kMaxActivityText;
       ++i)
    text += text_of_piece(part_of(message, i));
  text.resize(std::min(text.size(), kMaxActivityText));
  return text;
}

// The value of the placeholder that the format marks with `tag`, or 0.
std::uint64_t tagged_number(std::string_view format, const ActivityItem* message, std::string_view tag) {
  const std::size_t at = format.find(tag);
  if (at == kNotFound || message == nullptr) return 0;
  std::size_t placeholders = 0;
  for (std::size_t i = 0; i < at; ++i) {
    if (format[i] == '%') format[i + 1] == '%' ? ++i : ++placeholders;
  }
  for (const auto& piece : message->parts) {
    if (text_in(part_of(piece.get(), 0)) != "narrative-text" && --placeholders == 0)
      return number_in(part_of(piece.get(), 1));
  }
  return 0;
}

}  // namespace

std::vector<ActivityRow> ActivityDecoder::feed(std::string_view bytes) {
  std::vector<ActivityRow> rows;
  for (const char next : bytes) {
    const int byte = static_cast<unsigned char>(next);
    if (low_byte_ < 0) {
      low_byte_ = byte;
    } else {
      run(byte << 8 | std::exchange(low_byte_, -1), rows);
    }
  }
  return rows;
}

void ActivityDecoder::run(std::uint16_t word, std::vector<ActivityRow>& rows) {
  if ((word & 0x8000) != 0) return add_bits(word);
  if (!bytes_.empty()) damaged_activity();
  const std::size_t operand = word & 0xFF;
  switch (word >> 8) {
    case 0x01: return define_table();
    case 0x02: return end_row(operand, rows);
    case 0x05: return;  // The item on top is a time of the continuous clock.
    case 0x64: pop(stack_.size()); return tables_.clear();
    case 0x65: return copy(operand);
    case 0x68: return push(nullptr);
    case 0x69: return group(operand);
    case 0x6A: pop(operand); return;
    case 0x6B:
      if (const std::uint64_t expected = number_in(pop(1)[0].get()); expected != stack_.size())
        damaged_activity();
      return;
    default: damaged_activity();
  }
}

// Each word has 14 bits of a string of bytes, and the last has its second bit set too.
void ActivityDecoder::add_bits(std::uint16_t word) {
  bits_ = bits_ << 14 | (word & 0x3FFF);
  for (bit_count_ += 14; bit_count_ >= 8; bit_count_ -= 8)
    bytes_.push_back(static_cast<char>(bits_ >> (bit_count_ - 8)));
  check_length(bytes_.size(), kMaxActivityItem, say("a value of the activity trace"));
  if ((word & 0x4000) == 0) return;
  if (bit_count_ > 0) bytes_.push_back(static_cast<char>(bits_ << (8 - bit_count_)));
  bit_count_ = 0;
  const std::size_t size = bytes_.size() + kItemOverhead;
  push(std::make_shared<Item>(Item{.bytes = std::exchange(bytes_, {}), .size = size}));
}

void ActivityDecoder::push(std::shared_ptr<const Item> item) {
  stack_size_ += item ? item->size : kItemOverhead;
  check_length(stack_size_, kMaxActivityStack, say("a value of the activity trace"));
  stack_.push_back(std::move(item));
}

ActivityDecoder::Items ActivityDecoder::pop(std::size_t count) {
  if (count > stack_.size()) damaged_activity();
  const auto first = stack_.end() - static_cast<std::ptrdiff_t>(count);
  Items items(std::make_move_iterator(first), std::make_move_iterator(stack_.end()));
  stack_.erase(first, stack_.end());
  for (const auto& item : items) stack_size_ -= item ? item->size : kItemOverhead;
  return items;
}

// The longest distance stands for a position, counted from 1, that is on the stack itself.
void ActivityDecoder::copy(std::size_t distance) {
  const std::uint64_t index =
      distance == 0xFF ? number_in(pop(1)[0].get()) - 1 : stack_.size() - 1 - distance;
  if (index >= stack_.size()) damaged_activity();
  push(stack_[index]);
}

void ActivityDecoder::group(std::size_t count) {
  if (count == 0xFF) damaged_activity();
  Item list{.parts = pop(count), .size = kItemOverhead};
  for (const auto& part : list.parts) {
    list.size += part ? part->size : kItemOverhead;
    list.depth = std::max(list.depth, part ? part->depth + 1 : 1);
  }
  check_nesting(list.depth);
  push(std::make_shared<Item>(std::move(list)));
}

void ActivityDecoder::define_table() {
  const Items fields = pop(4);
  if (tables_.size() > 0xFF || !fields[3] || fields[3]->parts.size() > kMaxActivityColumns)
    damaged_activity();
  Table& table = tables_.emplace_back(Table{std::string(text_in(fields[2].get()))});
  table.columns.reserve(fields[3]->parts.size());
  for (const auto& column : fields[3]->parts) table.columns.emplace_back(text_in(column.get()));
}

void ActivityDecoder::end_row(std::size_t table, std::vector<ActivityRow>& rows) {
  if (table >= tables_.size() || tables_[table].columns.empty()) damaged_activity();
  const std::vector<std::string>& columns = tables_[table].columns;
  const Items values = pop(columns.size());
  const bool is_signpost = tables_[table].name == "os-signpost";
  if (!is_signpost && tables_[table].name != "os-log") return;
  const auto cell = [&](std::string_view name) {
    const auto column = std::ranges::find(columns, name);
    return column == columns.end() ? nullptr : values[column - columns.begin()].get();
  };
  ActivityRow& row = rows.emplace_back();
  row.is_signpost = is_signpost;
  row.ticks = number_in(values[0].get());
  row.pid = static_cast<std::int32_t>(number_in(part_of(cell("process"), 0)));
  row.thread = number_in(part_of(cell("thread"), 0));
  row.type = text_in(cell(is_signpost ? "event-type" : "message-type"));
  row.subsystem = text_in(cell("subsystem"));
  row.category = text_in(cell("category"));
  if (!is_signpost) {
    row.message = text_of_message(cell("message"));
    return;
  }
  row.name = text_in(cell("name"));
  row.identifier = number_in(cell("identifier"));
  row.is_of_thread = text_in(cell("scope")) == "Thread";
  const std::string_view format = text_in(cell("format-string"));
  const std::uint64_t begin = tagged_number(format, cell("message"), "signpost.description:begin_time");
  const std::uint64_t end = tagged_number(format, cell("message"), "signpost.description:end_time");
  if (begin != 0 || end != 0) row.ticks = end != 0 ? end : begin;
  if (end != 0) row.began = begin;
}

}  // namespace frameowl::devices::ios
