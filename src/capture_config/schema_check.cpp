#include "capture_config/schema_check.h"

#include <fmt/core.h>

#include <array>

#include "capture_config/repairs.h"

namespace frameowl::config {
namespace {

// Names that published configs use, and that no nearby spelling explains.
struct FieldMistake {
  std::string_view name;
  Message advice;
  bool remove = false;
};

const std::array<FieldMistake, 4> kFieldMistakes = {{
    {"proc_stats_walk_cache_enabled",
     say("no release has it, so remove it; the nearest is proc_stats_cache_ttl_ms in process_stats_config"),
     true},
    {"adaptive_sampling", say("heapprofd takes adaptive_sampling_shmem_threshold and "
                              "adaptive_sampling_max_sampling_interval_bytes")},
    {"scope",
     say("write perf_event_config {{ callstack_sampling {{ scope {{ target_cmdline: \"APP\" }} }} }}")},
    {"target_pid", say("write perf_event_config {{ callstack_sampling {{ scope {{ target_cmdline: \"APP\" }} "
                       "}} }}, or target_pid there; heapprofd_config takes pid or process_cmdline")},
}};

const FieldMistake* find_mistake(std::string_view name) {
  for (const FieldMistake& mistake : kFieldMistakes) {
    if (mistake.name == name) return &mistake;
  }
  return nullptr;
}

class SchemaCheck {
 public:
  SchemaCheck(Document& document, Report& report) : document_(document), report_(report) {}

  // Inside a block that the phone lacks, `dated` is false: saying so once is enough.
  void check_block(Node& block, std::string_view message, bool dated) {
    const Fields& fields = fields_of(message);
    std::map<std::string_view, const Node*> given;
    for (Node& node : block.children) {
      if (report_.full()) return;
      if (!fields.contains(node.name) && !resolve_name(node, block, fields)) continue;
      const Field& field = fields.at(node.name);
      const bool on_phone = dated && report_.require(field.releases, node.at(), shown(node.name));
      if (is_message(field.type)) {
        check_message(node, field, on_phone);
      } else {
        check_value(node, field, report_);
      }
      const auto [first, is_first] = given.try_emplace(node.name, &node);
      if (!is_first && !field.repeated) report_repeat(node, *first->second);
    }
  }

 private:
  void check_message(Node& node, const Field& field, bool dated) {
    if (node.kind == Node::Kind::kBlock) return check_block(node, field.type, dated);
    if (node.kind == Node::Kind::kBroken) return;
    const FieldMistake* mistake = find_mistake(node.name);
    const Words inside = names_of(fields_of(field.type));
    const Message advice = mistake ? mistake->advice
                                   : say("write {} {{ {} }}", node.name,
                                         inside.size() == 1 ? fmt::format("{}: ...", inside[0]) : "...");
    report_.error(node.at(), "wrong-type", say("{} is a block, not a value; {}", shown(node.name), advice));
    node.kind = Node::Kind::kBroken;
  }

  void report_repeat(const Node& node, const Node& first) {
    const bool same = node.kind == first.kind && node.value == first.value &&
                      node.kind != Node::Kind::kBlock && node.kind != Node::Kind::kBroken;
    report_.error(node.at(), "repeated-field",
                  say("{} may be given once, and line {} has it; keep one", shown(node.name),
                      report_.line_of(first.at())),
                  same ? Repair{removal(node, document_, report_)} : Repair{});
  }

  // Reports a name that the block does not have. Returns whether the node now has the name that was meant.
  bool resolve_name(Node& node, const Node& block, const Fields& fields) {
    if (node.name.front() == '[') {
      report_.warn(node.at(), "unknown-field", say("the extension {} is not checked", shown(node.name)));
      return false;
    }
    const Message cause =
        say("{} has no field {}", &block == &document_.root ? say("the top level") : block.name,
            shown(node.name));
    if (const FieldMistake* mistake = find_mistake(node.name)) {
      report_.error(node.at(), "unknown-field", say("{}; {}", cause, mistake->advice),
                    mistake->remove ? Repair{removal(node, document_, report_)} : Repair{});
      return false;
    }
    const Suggestion meant = suggest(node.name, names_of(fields));
    if (const std::vector<std::string>& places = places_of(node.name); !places.empty() && !meant.certain) {
      report_misplaced(node, block, cause, meant, places);
      return false;
    }
    const bool fits = !meant.name.empty() &&
                      is_message(fields.at(meant.name).type) == (node.kind == Node::Kind::kBlock) &&
                      (fields.at(meant.name).repeated || !block.find(meant.name));
    report_.error(node.at(), "unknown-field", cause + meant.question(),
                  meant.certain && fits ? Repair{{node.name_span, std::string(meant.name)}} : Repair{});
    if (!fits) return false;
    node.name = meant.name;
    // A guess keeps later rules from missing the field, but its value may be in another unit.
    if (!meant.certain) node.kind = Node::Kind::kBroken;
    return meant.certain;
  }

  void report_misplaced(const Node& node, const Node& block, const Message& cause, const Suggestion& meant,
                        const std::vector<std::string>& places) {
    const auto place = [&](const std::string& path) {
      return path == node.name ? say("at the top level") : say("in {}", path);
    };
    const Message where =
        places.size() == 1 ? place(places[0]) : say("{} or {}", place(places[0]), place(places[1]));
    const bool movable = is_listed(node.name, "ftrace_events atrace_categories atrace_apps") &&
                         node.kind == Node::Kind::kString &&
                         (&block == &document_.root || block.text("name") == "linux.ftrace");
    const std::string setting = fmt::format("{}: {}", node.name, string_literal(node.value));
    report_.error(node.at(), "misplaced-field",
                  meant.name.empty() ? say("{}; it belongs {}", cause, where)
                                     : say("{}{} Otherwise it belongs {}", cause, meant.question(), where),
                  movable ? move_to_ftrace(node, {setting}, document_, report_) : Repair{});
  }

  Document& document_;
  Report& report_;
};

}  // namespace

void check_schema(Document& document, Report& report) {
  SchemaCheck(document, report).check_block(document.root, kRootMessage, /*dated=*/true);
}

}  // namespace frameowl::config
