#include "model/raw_value.h"

#include <bit>

namespace frameowl {
namespace {

const RawValue& null_value() {
  static const RawValue value;
  return value;
}

const std::string& no_bytes() {
  static const std::string bytes;
  return bytes;
}

}  // namespace

RawValue RawValue::unsigned_integer(std::uint64_t number) {
  RawValue value(number);
  value.kind_ = Kind::kUnsigned;
  return value;
}

RawValue RawValue::data(std::string bytes) {
  RawValue value(std::move(bytes));
  value.kind_ = Kind::kData;
  return value;
}

RawValue RawValue::date(double unix_seconds) {
  RawValue value(unix_seconds);
  value.kind_ = Kind::kDate;
  return value;
}

RawValue RawValue::uuid(std::string bytes) {
  RawValue value(std::move(bytes));
  value.kind_ = Kind::kUuid;
  return value;
}

RawValue RawValue::reference(std::uint64_t index) {
  RawValue value(index);
  value.kind_ = Kind::kReference;
  return value;
}

RawValue RawValue::array(List items) {
  RawValue value(Kind::kArray);
  value.items_ = std::move(items);
  return value;
}

RawValue RawValue::set(List items) {
  RawValue value = array(std::move(items));
  value.kind_ = Kind::kSet;
  return value;
}

RawValue RawValue::dictionary(std::initializer_list<std::pair<RawValue, RawValue>> entries) {
  RawValue value(Kind::kDictionary);
  for (const auto& [key, item] : entries) value.add(key, item);
  return value;
}

RawValue RawValue::from_columns(List keys, List values) {
  RawValue value(Kind::kDictionary);
  value.keys_ = std::move(keys);
  value.items_ = std::move(values);
  return value;
}

RawValue RawValue::object(std::string class_name, RawValue fields) {
  fields.kind_ = Kind::kObject;
  fields.bytes_ = std::move(class_name);
  return fields;
}

std::optional<std::int64_t> RawValue::integer() const {
  if (kind_ == Kind::kInteger || kind_ == Kind::kUnsigned || kind_ == Kind::kReference) return integer_;
  return std::nullopt;
}

std::optional<double> RawValue::number() const {
  switch (kind_) {
    case Kind::kInteger: return static_cast<double>(integer_);
    case Kind::kUnsigned: return static_cast<double>(static_cast<std::uint64_t>(integer_));
    case Kind::kReal: return real_;
    default: return std::nullopt;
  }
}

std::optional<double> RawValue::unix_seconds() const {
  return kind_ == Kind::kDate ? std::optional(real_) : std::nullopt;
}

const std::string& RawValue::text() const { return kind_ == Kind::kText ? bytes_ : no_bytes(); }

const std::string& RawValue::bytes() const {
  return kind_ == Kind::kData || kind_ == Kind::kUuid ? bytes_ : no_bytes();
}

const std::string& RawValue::class_name() const { return kind_ == Kind::kObject ? bytes_ : no_bytes(); }

const RawValue& RawValue::at(std::size_t index) const {
  return index < items_.size() ? items_[index] : null_value();
}

const RawValue& RawValue::operator[](std::string_view key) const {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].kind_ == Kind::kText && keys_[i].bytes_ == key) return at(i);
  }
  return null_value();
}

const RawValue& RawValue::find(std::int64_t key) const {
  for (std::size_t i = 0; i < keys_.size(); ++i) {
    if (keys_[i].integer() == key) return at(i);
  }
  return null_value();
}

void RawValue::add(RawValue key, RawValue value) {
  keys_.push_back(std::move(key));
  items_.push_back(std::move(value));
}

// Reals are compared by their bits, so that a copy of NaN equals its original.
bool RawValue::operator==(const RawValue& other) const {
  return kind_ == other.kind_ && integer_ == other.integer_ &&
         std::bit_cast<std::uint64_t>(real_) == std::bit_cast<std::uint64_t>(other.real_) &&
         bytes_ == other.bytes_ && keys_ == other.keys_ && items_ == other.items_;
}

}  // namespace frameowl
