#include "json/json.h"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/utf8.h"
#include "json/both_languages.h"
#include "os/pages.h"

namespace frameowl {
namespace {

constexpr char kPartMark = '\0';
constexpr std::size_t kShortestPart = 1024;

constexpr auto kNeedsCare = [] {
  std::array<std::uint8_t, 256> bytes = {};
  for (std::size_t c = 0; c < bytes.size(); ++c)
    bytes[c] = c < ' ' || c >= 0x80 || c == '"' || c == '\\' ? 1 : 0;
  return bytes;
}();

bool is_plain(std::string_view text) {
  std::uint8_t found = 0;
  for (const char c : text) found |= kNeedsCare[static_cast<unsigned char>(c)];
  return found == 0;
}

template <class Number>
std::string digits(Number value) {
  char buffer[32];
  return std::isfinite(value) ? std::string(buffer, fmt::format_to(buffer, FMT_COMPILE("{}"), value))
                              : "null";
}

void append_quoted(std::string& out, std::string_view text) {
  constexpr std::string_view kEscaped = "\"\\\b\f\n\r\t";
  out += '"';
  if (is_plain(text)) {
    out += text;
  } else {
    for (const char c : valid_utf8(text)) {
      if (const std::size_t at = kEscaped.find(c); at != std::string_view::npos) {
        out.append({'\\', "\"\\bfnrt"[at]});
      } else if (static_cast<unsigned char>(c) < ' ') {
        out += fmt::format("\\u{:04x}", static_cast<int>(c));
      } else {
        out += c;
      }
    }
  }
  out += '"';
}

// Nearly every field is one, so the object grows once and not for each mark.
void append_plain_field(std::string& object, std::string_view name, std::string_view value) {
  const std::size_t end = object.size() - 1;
  object.resize(end + (end > 1 ? 1 : 0) + name.size() + value.size() + 4);
  char* next = object.data() + end;
  if (end > 1) *next++ = ',';
  *next++ = '"';
  next += name.copy(next, name.size());
  *next++ = '"';
  *next++ = ':';
  next[value.copy(next, value.size())] = '}';
}

}  // namespace

Json::Json(double value) : text_(digits(value)) {}
Json::Json(float value) : text_(digits(value)) {}
Json::Json(std::string_view text) {
  text_.reserve(text.size() + 2);
  append_quoted(text_, text);
}
Json::Json(const Message& words) : Json(BothLanguages::json_of(words)) {}

Json::Json(const Measured& value)
    : text_(value ? digits(*value) : "null"), reason_(value ? std::string_view() : value.reason()) {}

Json::Json(std::initializer_list<Field> fields) : text_("{}") {
  std::size_t size = 2;
  for (const Field& field : fields)
    size += field.name.size() + std::min(field.value.text_.size(), kShortestPart) + 4;
  text_.reserve(size);
  for (const Field& field : fields) set(field.name, field.value);
}

Json Json::array(std::initializer_list<Json> items) {
  Json list = raw("[]");
  for (const Json& item : items) list.push(item);
  return list;
}

Json Json::raw(std::string text) {
  text.erase(text.find_last_not_of('\n') + 1);
  Json json;
  json.text_ = std::move(text);
  return json;
}

Json& Json::set(std::string_view name, const Json& value) {
  constexpr std::string_view kMissing = ",\"missing\":";
  const auto append_field = [&] {
    reopen();
    append_quoted(text_, name);
    text_ += ':';
    append(value);
  };
  if (reasons_at_ == 0 && !value.reason_) {
    if (value.text_.size() < kShortestPart && value.parts_.empty() && is_plain(name)) {
      append_plain_field(text_, name, value.text_);
      return *this;
    }
    append_field();
    text_ += '}';
    return *this;
  }
  Json reasons = reasons_at_ == 0 ? object() : raw(text_.substr(reasons_at_, text_.size() - reasons_at_ - 1));
  if (reasons_at_ != 0) text_.resize(reasons_at_ - kMissing.size() + 1);
  append_field();
  if (value.reason_ && !value.reason_->empty()) reasons.set(name, *value.reason_);
  reasons_at_ = text_.append(kMissing).size();
  text_.append(reasons.text_) += '}';
  return *this;
}

Json& Json::push(const Json& item) {
  reopen();
  append(item);
  text_.push_back(']');
  return *this;
}

void Json::reopen() {
  text_.pop_back();
  if (text_.size() > 1) text_.push_back(',');
}

void Json::append(const Json& value) {
  if (value.text_.size() >= kShortestPart) {
    text_.push_back(kPartMark);
    parts_.push_back(std::make_shared<const Json>(value));
    return;
  }
  text_.append(value.text_);
  if (!value.parts_.empty()) parts_.insert(parts_.end(), value.parts_.begin(), value.parts_.end());
}

std::size_t Json::whole_size() const {
  std::size_t size = text_.size();
  for (const auto& part : parts_) size += part->whole_size();
  return size;
}

std::string Json::text() const& {
  std::string out;
  out.reserve(whole_size());
  write(out);
  return out;
}

void Json::write(std::string& out) const {
  std::string_view rest = text_;
  for (const auto& part : parts_) {
    const std::size_t mark = rest.find(kPartMark);
    part->write(out.append(rest.substr(0, mark)));
    rest.remove_prefix(mark + 1);
  }
  out.append(rest);
}

std::string Json::indented() const {
  std::string out;
  out.reserve(whole_size() * 9 / 8);
  prefer_huge_pages(out.data(), out.capacity());
  write_indented(out, 0);
  out += '\n';
  return out;
}

void Json::write_indented(std::string& out, std::size_t depth) const {
  // Deeper lie the parts of each incident, which are most of a long result.
  constexpr std::size_t kDeepestLine = 5;
  if (depth >= kDeepestLine) return write(out);
  auto part = parts_.begin();
  std::size_t copied = 0;
  const auto copy_until = [&](std::size_t end) -> std::string& {
    const std::size_t from = std::exchange(copied, end);
    return out.append(text_, from, end - from);
  };
  const auto new_line = [&](std::size_t at) { (copy_until(at) += '\n').append(depth, ' '); };
  for (std::size_t at = 0; at < text_.size(); ++at) {
    const char c = text_[at];
    if (c == '"') {
      while (text_[++at] != '"') at += text_[at] == '\\' ? 1 : 0;
    } else if (c == kPartMark && part != parts_.end()) {
      (*part++)->write_indented(copy_until(at), depth);
      ++copied;
    } else if ((c == '{' && text_[at + 1] == '}') || (c == '[' && text_[at + 1] == ']')) {
      ++at;
    } else if (c == '{' || c == '[') {
      if (++depth <= kDeepestLine) new_line(at + 1);
    } else if (c == '}' || c == ']') {
      if (depth-- <= kDeepestLine) new_line(at);
    } else if (depth <= kDeepestLine) {
      if (c == ':') copy_until(at + 1) += ' ';
      if (c == ',') new_line(at + 1);
    }
  }
  copy_until(text_.size());
}

}  // namespace frameowl
