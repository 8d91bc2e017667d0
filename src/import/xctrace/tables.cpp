#include "import/xctrace/tables.h"

#include <algorithm>
#include <deque>
#include <unordered_map>
#include <utility>

#include "base/text.h"
#include "import/xctrace/contents_handler.h"
#include "import/xctrace/schema.h"

namespace frameowl::xctrace {
namespace {

// Any value may be referred to later, so all are kept. A real export at the limit of size has fewer.
constexpr std::size_t kMaxValues = 5'000'000;
constexpr std::size_t kMaxNodes = 10'000;
constexpr std::size_t kMaxColumns = 1000;

// 38 for "table[" in //trace-toc[1]/run[1]/data[1]/table[38].
std::optional<int> place_in(std::string_view xpath, std::string_view step) {
  const std::size_t at = xpath.find(step);
  if (at == std::string_view::npos) return std::nullopt;
  xpath.remove_prefix(at + step.size());
  return take_number<int>(xpath);
}

template <class Items>
bool has_place(const Items& items, int place) {
  return place >= 1 && static_cast<std::size_t>(place) <= items.size();
}

// Reads one document of tables. Its ids mean nothing in another.
class TablesHandler final : public XmlHandler {
 public:
  TablesHandler(Tables& tables, const std::function<void(const Row&)>& visit)
      : tables_(tables), visit_(visit) {}

  void open(std::string_view name, Attributes attributes) override {
    if (in_row_) {
      open_value(name, attributes);
    } else if (name == "node") {
      open_node(attributes["xpath"]);
    } else if (name == "schema") {
      schema_ = {.name = std::string(attributes["name"])};
    } else if (name == "col") {
      if (schema_.columns.size() == kMaxColumns) throw too_large(say("{} columns", kMaxColumns));
      schema_.columns.emplace_back();
      schema_.types.emplace_back();
    } else if (name == "row") {
      in_row_ = true;
      cells_.clear();
    }
  }

  void close(std::string_view name, std::string_view text) override {
    if (!open_values_.empty()) {
      if (open_values_.back() != nullptr) open_values_.back()->text = text;
      open_values_.pop_back();
    } else if (in_row_) {
      close_row();
    } else if (name == "mnemonic" && !schema_.columns.empty()) {
      schema_.columns.back() = text;
    } else if (name == "engineering-type" && !schema_.types.empty()) {
      schema_.types.back() = text;
    } else if (name == "node") {
      if (!schema_.name.empty()) tables_.row_counts.try_emplace(schema_.name);
      if (!schema_.columns.empty()) earlier_[schema_.name] = schema_;
    }
  }

 private:
  void open_node(std::string_view xpath) {
    if (++nodes_ > kMaxNodes) throw too_large(say("{} tables", kMaxNodes));
    run_ = place_in(xpath, "run[").value_or(1);
    schema_ = {};
    has_rows_ = false;
    const std::vector<ListedRun>& runs = tables_.contents.runs;
    const int table = place_in(xpath, "table[").value_or(0);
    if (has_place(runs, run_) && has_place(runs[run_ - 1].tables, table))
      schema_.name = runs[run_ - 1].tables[table - 1];
  }

  void open_value(std::string_view type, Attributes attributes) {
    const Value* value = nullptr;
    Value* defined = nullptr;
    if (const std::string_view ref = attributes["ref"]; !ref.empty()) {
      const auto found = by_id_.find(std::string(ref));
      if (found == by_id_.end()) throw damaged(say("no value has the id {:.20}", ref));
      value = found->second;
    } else if (type != "sentinel") {
      if (values_.size() == kMaxValues) throw too_large(say("{} values", kMaxValues));
      value = defined = &values_.emplace_back();
      defined->type = type;
      defined->label = attributes["fmt"];
      if (const std::string_view id = attributes["id"]; !id.empty()) by_id_[std::string(id)] = defined;
    }
    if (open_values_.empty()) {
      cells_.push_back(value);
    } else if (open_values_.back() != nullptr && value != nullptr) {
      open_values_.back()->parts.push_back(value);
    }
    open_values_.push_back(defined);
  }

  void close_row() {
    in_row_ = false;
    if (!std::exchange(has_rows_, true) && schema_.columns.empty()) find_schema();
    if (!schema_.columns.empty() && cells_.size() != schema_.columns.size()) {
      throw damaged(say("a row of {} has {} cells for {} columns", schema_.name, cells_.size(),
                        schema_.columns.size()));
    }
    ++tables_.row_counts[schema_.name];
    visit_({schema_.name, run_, schema_.columns, cells_});
  }

  // Without a name, only a table of this same export is likely enough to be taken by its types alone.
  void find_schema() {
    const auto adopt = [&](const Schema& other, bool needs_name) {
      const bool is_named_so = other.name == schema_.name || (schema_.name.empty() && !needs_name);
      if (schema_.columns.empty() && is_named_so && other.fits(cells_)) schema_ = other;
    };
    for (const auto& [name, other] : earlier_) adopt(other, false);
    for (const Schema& other : known_schemas()) adopt(other, true);
  }

  Tables& tables_;
  const std::function<void(const Row&)>& visit_;
  std::deque<Value> values_;
  std::unordered_map<std::string, const Value*> by_id_;
  std::map<std::string, Schema> earlier_;
  std::size_t nodes_ = 0;

  Schema schema_;
  int run_ = 1;
  bool has_rows_ = false;
  bool in_row_ = false;
  std::vector<const Value*> cells_;
  // Null for a reference or a sentinel.
  std::vector<Value*> open_values_;
};

}  // namespace

std::int64_t Value::integer() const {
  const std::optional<std::int64_t> number = to_number<std::int64_t>(text);
  if (!number || *number < 0 || *number > kMaxTime)
    throw damaged(say("\"{:.30}\" cannot be a {:.30}", text, type));
  return *number;
}

const Value* Row::find(std::string_view column) const {
  const auto found = std::ranges::find(columns, column);
  return found == columns.end() ? nullptr : cells[found - columns.begin()];
}

const Value& Row::at(std::string_view column) const {
  if (const Value* const value = find(column)) return *value;
  throw Error(Error::Kind::kInput, say("has a row of {} without its {}", schema, column),
              say("Export that table by itself, so that xctrace writes its schema."));
}

bool looks_like_export(std::string_view head) { return find_root(head) != std::string_view::npos; }

Tables read_tables(ByteSource& source, const std::function<void(const Row&)>& visit, Contents contents) {
  Tables tables = {.contents = std::move(contents)};
  XmlDocuments documents(source);
  std::string_view root = documents.next();
  if (root.empty()) {
    throw Error(Error::Kind::kInput, say("is not an Instruments export"),
                say("Give the XML that xctrace export writes."));
  }
  for (; !root.empty(); root = documents.next()) {
    if (root == kContentsRoot) {
      ContentsHandler handler;
      tables.was_cut = !documents.parse(handler);
      tables.contents = handler.take();
    } else {
      TablesHandler handler(tables, visit);
      tables.was_cut = !documents.parse(handler);
    }
  }
  tables.was_cut |= source.was_cut();
  return tables;
}

Contents read_contents(ByteSource& source) {
  Tables tables = read_tables(source, [](const Row&) {});
  if (tables.was_cut || tables.contents.runs.empty()) {
    throw Error(Error::Kind::kInput,
                tables.was_cut ? say("is cut off") : say("has no table of contents with a run"),
                say("Export it again: xcrun xctrace export --input NAME.trace --toc"));
  }
  return std::move(tables.contents);
}

}  // namespace frameowl::xctrace
