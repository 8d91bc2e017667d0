#include "capture_config/document.h"

#include <algorithm>

#include "base/text.h"

namespace frameowl::config {

const Node* Node::find(std::string_view child) const {
  for (const Node& node : children) {
    if (node.name == child) return &node;
  }
  return nullptr;
}

std::vector<const Node*> Node::all(std::string_view child) const {
  std::vector<const Node*> found;
  for (const Node& node : children) {
    if (node.name == child && node.kind != Kind::kBroken) found.push_back(&node);
  }
  return found;
}

const Node& Node::block(std::string_view child) const {
  static const Node empty;
  const Node* node = find(child);
  return node ? *node : empty;
}

std::string_view Node::text(std::string_view child) const { return block(child).value; }

std::optional<std::uint64_t> Node::number(std::string_view child) const {
  const Node* node = find(child);
  if (!node) return 0;
  return node->kind == Kind::kNumber ? leading_number<std::uint64_t>(node->value) : std::nullopt;
}

bool Node::has(std::string_view child, std::string_view wanted) const {
  return std::any_of(children.begin(), children.end(),
                     [&](const Node& node) { return node.name == child && node.value == wanted; });
}

}  // namespace frameowl::config
