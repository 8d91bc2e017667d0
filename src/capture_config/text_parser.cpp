#include "capture_config/text_parser.h"

#include <algorithm>

#include "base/error.h"
#include "capture_config/text_scanner.h"
#include "capture_config/tokens.h"

namespace frameowl::config {
namespace {

constexpr Releases kExtensions = {57};

Edit insert(std::size_t at, std::string text) { return {{at, at}, std::move(text)}; }

class TextParser {
 public:
  TextParser(Report& report, Document& document)
      : report_(report), document_(document), in_(report, document) {}

  void parse() {
    in_.skip_preamble();
    for (parse_fields(document_.root, 0); going(); parse_fields(document_.root, 0)) {
      fail(in_.take().begin, say("this closes no block; remove it, or add the {{ that is missing above"));
    }
    if (report_.full()) document_.sound = false;
  }

 private:
  bool going() const { return !in_.done() && !report_.full(); }

  void fail(std::size_t at, Message message) {
    report_.error(at, "syntax", std::move(message));
    document_.sound = false;
  }

  // Stops before a closing bracket.
  void parse_fields(Node& parent, int depth) {
    for (in_.skip_blanks(); going() && !is_one_of(in_.peek(), "}>"); in_.skip_blanks()) {
      if (in_.skip_wrapper_line()) continue;
      if (is_one_of(in_.peek(), ",;")) {
        drop_separator();
      } else if (is_word_start(in_.peek()) || in_.peek() == '[') {
        parse_field(parent, depth);
      } else if (in_.peek() == '{') {
        fail(in_.at(),
             say("this block has no field name before it; a config is not JSON, and has no outer braces"));
        Node nameless;
        parse_block(nameless, depth);
      } else {
        in_.skip_unexpected(say("a field name"));
      }
    }
  }

  void drop_separator() {
    const Message message =
        in_.peek() == ',' ? say("fields take no commas between them") : say("this ; is one too many");
    const Span separator = in_.take();
    report_.error(separator.begin, "syntax", message, {{separator, is_space(in_.peek()) ? "" : " "}});
  }

  void parse_field(Node& parent, int depth) {
    Node node;
    if (!parse_name(node)) return;
    const Span colon = parse_colon(node);
    if (in_.peek() == '[') {
      parse_list(parent, node, colon, depth);
    } else if (parse_value(node, depth, /*in_list=*/false)) {
      parent.children.push_back(std::move(node));
    }
    in_.skip_blanks();
    if (in_.peek() == ';') in_.take();
  }

  bool parse_name(Node& node) {
    const std::size_t begin = in_.at();
    if (in_.peek() == '[') {
      in_.take();
      if (in_.take_bare_value(/*in_list=*/true).empty() || in_.peek() != ']') {
        fail(begin, say("expected a field name, not ["));
        return false;
      }
      in_.take();
      report_.require(kExtensions, begin, say("an [extension] field"));
    } else {
      in_.take_word();
    }
    node.name_span = {begin, in_.at()};
    node.name = report_.text().substr(begin, in_.at() - begin);
    return true;
  }

  // The phone swallows the character after a name, whatever it is.
  Span parse_colon(const Node& node) {
    if (is_one_of(in_.peek(), "{\"-.") && node.name.front() != '[') {
      report_.error(in_.at(), "syntax", say("perfetto needs a space or a colon after {}", shown(node.name)),
                    {insert(in_.at(), in_.peek() == '{' ? " " : ": ")});
    }
    in_.skip_blanks();
    const bool equals = in_.peek() == '=';
    const Span colon = in_.take(equals || in_.peek() == ':' ? 1 : 0);
    if (equals) {
      report_.add(colon.begin == node.name_span.end ? Severity::kWarning : Severity::kError, colon.begin,
                  "syntax", say("a value follows a colon, not ="), {{colon, ":"}});
    }
    in_.skip_blanks();
    return colon;
  }

  bool parse_value(Node& node, int depth, bool in_list) {
    const char first = in_.peek();
    if (is_one_of(first, "{<")) {
      parse_block(node, depth);
    } else if (in_.at_string()) {
      in_.take_strings(node);
    } else if ((is_word_part(first) || is_one_of(first, ".+-*")) && !at_next_field(node)) {
      parse_bare_value(node, in_list);
    } else {
      fail(node.at(), say("{} has no value", shown(node.name)));
      return false;
    }
    return true;
  }

  // A word on a later line that has a value of its own.
  bool at_next_field(const Node& node) const {
    std::size_t ahead = 0;
    while (is_word_part(in_.peek(ahead))) ++ahead;
    while (in_.peek(ahead) == ' ') ++ahead;
    return is_one_of(in_.peek(ahead), ":{") && report_.line_of(in_.at()) > report_.line_of(node.at());
  }

  void parse_bare_value(Node& node, bool in_list) {
    const std::size_t begin = in_.at();
    node.kind = is_word_start(in_.peek()) ? Node::Kind::kWord : Node::Kind::kNumber;
    node.value = in_.take_bare_value(in_list);
    node.value_span = {begin, in_.at()};
    if (in_.peek() == '}' || (in_.peek() == '#' && node.kind == Node::Kind::kNumber)) {
      report_.error(in_.at(), "syntax",
                    say("perfetto needs a space between {} and {}", shown(node.value), in_.peek()),
                    {insert(in_.at(), " ")});
    }
  }

  void parse_block(Node& node, int depth) {
    if (depth == kMaxNesting) {
      throw Error(Error::Kind::kInput,
                  say("is nested deeper than the limit of {} blocks on line {}", kMaxNesting,
                      report_.line_of(in_.at())),
                  say("Check that this is a Perfetto config, and that its blocks are closed."));
    }
    const bool angled = in_.peek() == '<';
    const Span open = in_.take();
    parse_fields(node, depth + 1);
    const bool closed = going();
    const bool closed_angled = in_.peek() == '>';
    const Span close = in_.take(closed ? 1 : 0);
    node.value_span = {open.begin, close.end};
    if (!closed) {
      if (!reported_open_block_)
        fail(outdented_block_.value_or(open.begin), say("this block is never closed; add its }}"));
      reported_open_block_ = true;
    } else if (angled != closed_angled) {
      fail(close.begin, say("this does not match the bracket on line {}", report_.line_of(open.begin)));
    } else if (angled) {
      report_.error(open.begin, "syntax", say("blocks take {{ }}, not < >"), {{open, "{"}, {close, "}"}});
    } else if (!outdented_block_ &&
               report_.indent_of(close.begin).size() < report_.indent_of(open.begin).size()) {
      outdented_block_ = open.begin;
    }
  }

  // The repair touches only brackets and commas, so comments between the items stay.
  void parse_list(Node& parent, const Node& field, Span colon, int depth) {
    const Span open = in_.take();
    Repair repair = {{field.name_span, ""}, {colon, ""}, {open, ""}};
    if (report_.text()
            .substr(field.name_span.end, open.begin - field.name_span.end)
            .find_first_not_of(": \t") == std::string_view::npos) {
      repair = {{{field.at(), open.end}, ""}};
    }
    for (in_.skip_blanks(); going() && in_.peek() != ']'; in_.skip_blanks()) {
      Node item = field;
      repair.push_back(insert(in_.at(), field.name + ": "));
      if (field.name.size() > kLongestListName || !parse_value(item, depth, /*in_list=*/true)) break;
      parent.children.push_back(std::move(item));
      in_.skip_blanks();
      if (in_.peek() != ',') break;
      const Span comma = in_.take();
      repair.push_back({comma, is_space(in_.peek()) ? "" : " "});
    }
    if (in_.peek() != ']')
      return fail(open.begin, say("this list has no ], and perfetto takes no lists: repeat the field"));
    const Span close = in_.take();
    repair.push_back({close, in_.done() || is_space(in_.peek()) ? "" : " "});
    report_.error(open.begin, "syntax",
                  say("perfetto takes no [a, b] lists; repeat {} for each value", shown(field.name)), repair);
  }

  // Each item of a list gets a copy of the name.
  static constexpr std::size_t kLongestListName = 100;

  Report& report_;
  Document& document_;
  TextScanner in_;
  // The first block whose } stands further left than its first line: the likely owner of a missing }.
  std::optional<std::size_t> outdented_block_;
  bool reported_open_block_ = false;
};

}  // namespace

Document parse_text(Report& report) {
  Document document;
  TextParser(report, document).parse();
  return document;
}

}  // namespace frameowl::config
