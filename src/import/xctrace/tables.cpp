#include "import/xctrace/tables.h"

#include <algorithm>
#include <utility>

#include "base/text.h"
#include "import/xctrace/contents_handler.h"
#include "import/xctrace/schema.h"
#include "import/xctrace/value_store.h"

namespace frameowl::xctrace {
namespace {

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
    } else if (name == "not-exported" && tables_.failed.size() < kMaxNodes) {
      tables_.failed.emplace_back(attributes["table"]);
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
      close_value(text);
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
    run_ = std::max(1, place_in(xpath, "run[").value_or(1));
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
      value = &values_.find(ref);
    } else if (type != "sentinel") {
      value = defined = &values_.add(type);
    }
    if (open_values_.empty()) {
      cells_.push_back(value);
    } else if (value != nullptr) {
      open_parts_.push_back(value);
    }
    open_values_.push_back({defined, open_parts_.size()});
    if (defined == nullptr) return;
    for (const auto& [name, text] : attributes.all) {
      if (name == "id") {
        values_.name(*defined, text);
      } else if (name != "fmt") {
        Value& attribute = values_.add(name);
        attribute.text = values_.keep(text);
        open_parts_.push_back(&attribute);
      } else if (!type.ends_with("-time") && type != "duration") {
        defined->label = values_.keep(text);
      }
    }
  }

  void close_value(std::string_view text) {
    const auto [value, first_part] = open_values_.back();
    open_values_.pop_back();
    if (value != nullptr) {
      value->text = values_.keep(trim(text));
      value->parts = values_.keep(std::span(open_parts_).subspan(first_part));
    }
    open_parts_.resize(first_part);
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
  ValueStore values_;
  std::map<std::string, Schema> earlier_;
  std::size_t nodes_ = 0;

  Schema schema_;
  int run_ = 1;
  bool has_rows_ = false;
  bool in_row_ = false;
  std::vector<const Value*> cells_;
  // Each is null for a reference or a sentinel, and has the place where its parts begin in `open_parts_`.
  std::vector<std::pair<Value*, std::size_t>> open_values_;
  std::vector<const Value*> open_parts_;
};

}  // namespace

std::int64_t Value::integer() const {
  const std::optional<std::int64_t> number = to_number<std::int64_t>(text);
  if (!number || *number < 0 || *number > kMaxTime)
    throw damaged(say("\"{:.30}\" cannot be a {:.30}", text, type));
  return *number;
}

const Value* Value::part(std::string_view of_type) const {
  const auto found = std::ranges::find(parts, of_type, &Value::type);
  return found == parts.end() ? nullptr : *found;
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

Tables read_tables(ByteSource& source, const std::function<void(const Row&)>& visit, Contents contents,
                   unsigned threads) {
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
      tables.was_cut = !documents.parse(handler, 1);
      tables.contents = handler.take();
    } else {
      TablesHandler handler(tables, visit);
      tables.was_cut = !documents.parse(handler, threads);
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
