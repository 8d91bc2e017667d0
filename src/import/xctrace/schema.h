#pragma once

#include <span>
#include <string>
#include <vector>

#include "import/xctrace/tables.h"

namespace frameowl::xctrace {

struct Schema {
  std::string name;
  // The mnemonic of each column, and the type of its cells.
  std::vector<std::string> columns;
  std::vector<std::string> types;

  bool fits(std::span<const Value* const> cells) const;
};

// The layouts seen in real exports of the tables that Frameowl uses, for nodes that come without theirs.
std::span<const Schema> known_schemas();

}  // namespace frameowl::xctrace
