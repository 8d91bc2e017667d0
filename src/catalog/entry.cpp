#include "catalog/entry.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "base/text.h"

namespace frameowl::catalog {

void read_lines(std::string_view name, const std::function<bool(std::string_view)>& take) {
  const std::string stem = "data/" + std::string(name);
  for (const EmbeddedFile& file : files()) {
    if (file.path != stem + ".txt" && !file.path.starts_with(stem + "/")) continue;
    for (const std::string_view line : lines_of(file.text)) {
      if (line.starts_with('#') || take(line)) continue;
      throw std::logic_error(fmt::format("bad line in the catalog's {}: {}", file.path, line));
    }
  }
}

std::string_view Entry::text(std::string_view key) const {
  // From the end, so that its own lines win over those that `like` gave it.
  const auto found =
      std::find_if(fields.rbegin(), fields.rend(), [&](const auto& field) { return field.first == key; });
  return found == fields.rend() ? std::string_view() : found->second;
}

bool Entry::flag(std::string_view key, bool otherwise) const {
  return text(key).empty() ? otherwise : text(key) == "yes";
}

double Entry::number(std::string_view key, double otherwise) const {
  return text(key).empty() ? otherwise : std::stod(std::string(text(key)));
}

std::vector<std::string_view> Entry::list(std::string_view key) const { return words_of(text(key)); }

std::string_view Entry::chinese(std::string_view key) const { return text(std::string(key) + "_zh"); }

Table::Table(std::string_view name) {
  read_lines(name, [this](std::string_view line) { return read(line); });
}

bool Table::read(std::string_view line) {
  if (line.starts_with('[') && line.ends_with(']')) {
    const std::string_view id = line.substr(1, line.size() - 2);
    if (find(id) != nullptr) return false;
    entries_.push_back({id, {}});
    return true;
  }
  const std::size_t equals = line.find(" =");
  if (equals == std::string_view::npos || entries_.empty()) return false;
  const std::string_view key = line.substr(0, equals);
  const std::string_view value = line.substr(std::min(line.size(), equals + 3));
  if (key != "like") {
    entries_.back().fields.emplace_back(key, value);
    return true;
  }
  const Entry* const model = find(value);
  if (model == nullptr) return false;
  entries_.back().fields = model->fields;
  std::erase_if(entries_.back().fields, [](const auto& field) {
    return field.first == "headline" || field.first == "primary" || field.first == "limit";
  });
  return true;
}

const Entry* Table::find(std::string_view id) const {
  const auto found = std::ranges::find(entries_, id, &Entry::id);
  return found == entries_.end() ? nullptr : &*found;
}

const Entry& Table::at(std::string_view id) const {
  const Entry* const entry = find(id);
  if (entry == nullptr) throw std::logic_error(fmt::format("the catalog has no entry {}", id));
  return *entry;
}

}  // namespace frameowl::catalog
