#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace frameowl {

// A value as a phone sent it. Nothing is converted: true is not 1, "5" is not 5, and NaN stays NaN.
// Asking for the wrong kind or an absent key gives nothing, so a path can be followed without checks.
class RawValue {
 public:
  enum class Kind : std::uint8_t {
    kNull,
    kBool,
    kInteger,
    kUnsigned,
    kReal,
    kText,
    kData,
    kDate,
    kUuid,
    kReference,
    kArray,
    kSet,
    kDictionary,
    kObject,
  };
  using List = std::vector<RawValue>;

  RawValue() = default;
  template <std::integral Number>
  RawValue(Number number)
      : kind_(std::same_as<Number, bool> ? Kind::kBool : Kind::kInteger),
        integer_(static_cast<std::int64_t>(number)) {}
  RawValue(double number) : kind_(Kind::kReal), real_(number) {}
  RawValue(std::string text) : kind_(Kind::kText), bytes_(std::move(text)) {}
  RawValue(std::string_view text) : kind_(Kind::kText), bytes_(text) {}
  RawValue(const char* text) : kind_(Kind::kText), bytes_(text) {}

  static RawValue unsigned_integer(std::uint64_t number);
  static RawValue data(std::string bytes);
  static RawValue date(double unix_seconds);
  static RawValue uuid(std::string bytes);
  // An index into an archive's table of objects.
  static RawValue reference(std::uint64_t index);
  static RawValue array(List items = {});
  static RawValue set(List items = {});
  static RawValue dictionary(std::initializer_list<std::pair<RawValue, RawValue>> entries = {});
  static RawValue from_columns(List keys, List values);
  // An instance of a class that has no kind of its own; `fields` is a dictionary.
  static RawValue object(std::string class_name, RawValue fields);

  Kind kind() const { return kind_; }
  bool is_null() const { return kind_ == Kind::kNull; }
  bool is_true() const { return kind_ == Kind::kBool && integer_ != 0; }
  bool is_list() const { return kind_ == Kind::kArray || kind_ == Kind::kSet; }
  bool has_keys() const { return kind_ == Kind::kDictionary || kind_ == Kind::kObject; }
  // Of an integer or a reference. An unsigned one keeps its bits.
  std::optional<std::int64_t> integer() const;
  // Of an integer or a real; never of a boolean.
  std::optional<double> number() const;
  std::optional<double> unix_seconds() const;
  const std::string& text() const;
  // Of data or a UUID.
  const std::string& bytes() const;
  const std::string& class_name() const;

  // A list's items, or a dictionary's values in the order of keys().
  const List& items() const { return items_; }
  const List& keys() const { return keys_; }
  const RawValue& at(std::size_t index) const;
  const RawValue& operator[](std::string_view key) const;
  // For dictionaries whose keys are numbers, such as pids.
  const RawValue& find(std::int64_t key) const;

  void push(RawValue item) { items_.push_back(std::move(item)); }
  // The key must be new.
  void add(RawValue key, RawValue value);

  bool operator==(const RawValue& other) const;

 private:
  explicit RawValue(Kind kind) : kind_(kind) {}

  Kind kind_ = Kind::kNull;
  std::int64_t integer_ = 0;
  double real_ = 0;
  std::string bytes_;
  List keys_;
  List items_;
};

}  // namespace frameowl
