#pragma once

#include <cstdint>
#include <optional>

#include "capture_config/problem.h"

namespace frameowl::config {

// One `name: value` or `name { ... }` of a text config.
struct Node {
  // A broken value has been reported, and later checks leave it alone.
  enum class Kind { kBlock, kString, kNumber, kWord, kBroken };

  std::string name;
  Kind kind = Kind::kBlock;
  // Without quotes and escapes.
  std::string value;
  Span name_span;
  Span value_span;
  std::vector<Node> children;

  Span span() const { return {name_span.begin, value_span.end}; }
  std::size_t at() const { return name_span.begin; }

  const Node* find(std::string_view child) const;
  std::vector<const Node*> all(std::string_view child) const;
  // The child, or an empty block where there is none.
  const Node& block(std::string_view child) const;
  // Empty where the child is absent.
  std::string_view text(std::string_view child) const;
  // 0, the phone's default, where the child is absent; nothing where it is broken.
  std::optional<std::uint64_t> number(std::string_view child) const;
  bool is_true(std::string_view child) const { return text(child) == "true"; }
  // Whether any child of that name has this value.
  bool has(std::string_view child, std::string_view wanted) const;
};

struct Document {
  Node root;
  std::vector<Span> comments;
  // False once the parser has had to guess where a value or a block ends.
  bool sound = true;
};

}  // namespace frameowl::config
