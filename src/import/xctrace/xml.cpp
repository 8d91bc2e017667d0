#include "import/xctrace/xml.h"

#include <algorithm>
#include <pugixml.hpp>
#include <vector>

#include "base/ordered_pipeline.h"
#include "base/text.h"
#include "catalog/library_fault.h"
#include "import/xctrace/tables.h"

namespace frameowl::xctrace {
namespace {

// Small enough for a batch and its tree to stay in the cache.
constexpr std::size_t kBlockBytes = std::size_t{64} << 10;
constexpr std::size_t kMaxRowBytes = std::size_t{8} << 20;
constexpr int kMaxDepth = 64;
constexpr int kMaxDocuments = 1000;
constexpr std::string_view kRowEnd = "</row>";
// What a row stands in. They make a document of the rows of a batch.
constexpr std::string_view kBeforeRows = "<trace-query-result><node>";
constexpr std::string_view kAfterRows = "</node></trace-query-result>";
constexpr std::size_t kElementsAroundRows = 2;

}  // namespace

// A worker of the pipeline: a part of the document that ends with a row, or with the document.
class XmlDocuments::Batch {
 public:
  Batch(XmlDocuments& documents, XmlHandler& handler) : documents_(documents), handler_(handler) {}

  bool fetch() {
    Progress& progress = documents_.progress_;
    if (progress == Progress::kEnded || progress == Progress::kCut) return false;
    resumes_ = progress == Progress::kBetweenRows;
    text_ = resumes_ ? kBeforeRows : "";
    offset_ = documents_.taken_;
    for (bool has_more = true;;) {
      const std::string& pending = documents_.pending_;
      const std::size_t end = documents_.find_end();
      const std::size_t last_row = end == kNotFound ? pending.rfind(kRowEnd) : kNotFound;
      if (end != kNotFound || last_row != kNotFound) {
        pauses_ = end == kNotFound;
        documents_.take(pauses_ ? last_row + kRowEnd.size() : end, text_);
        if (pauses_) text_ += kAfterRows;
        progress = pauses_ ? Progress::kBetweenRows : Progress::kEnded;
        return true;
      }
      if (!has_more) break;
      if (pending.size() > kMaxRowBytes) throw too_large(say("{} MiB in one row", kMaxRowBytes >> 20));
      has_more = documents_.read_more();
    }
    progress = Progress::kCut;
    documents_.pending_.clear();
    return false;
  }

  void decode() {
    constexpr unsigned kOptions = pugi::parse_escapes | pugi::parse_cdata | pugi::parse_embed_pcdata;
    const pugi::xml_parse_result result =
        tree_->load_buffer_inplace(text_.data(), text_.size(), kOptions, pugi::encoding_utf8);
    if (!result) {
      const auto added = static_cast<std::ptrdiff_t>(resumes_ ? kBeforeRows.size() : 0);
      throw damaged(say("{} at byte {} of its XML",
                        catalog::library_fault("xml", lower_case(result.description())),
                        offset_ + std::max<std::ptrdiff_t>(0, result.offset - added)));
    }
    steps_.clear();
    attributes_.clear();
    list(tree_->document_element(), 1);
  }

  void commit() {
    const std::size_t end = steps_.size() - (pauses_ ? std::min(kElementsAroundRows, steps_.size()) : 0);
    for (std::size_t at = resumes_ ? kElementsAroundRows : 0; at < end; ++at) {
      const Step& step = steps_[at];
      if (step.opens) {
        handler_.open(step.name, {std::span(attributes_).subspan(step.first_attribute, step.attributes)});
      } else {
        handler_.close(step.name, step.text);
      }
    }
  }

 private:
  struct Step {
    std::string_view name;
    std::string_view text;
    std::uint32_t first_attribute = 0;
    std::uint32_t attributes = 0;
    bool opens = false;
  };

  // Walking the tree takes as long as parsing it, so that too is done beside the handler.
  void list(pugi::xml_node element, int depth) {
    if (depth > kMaxDepth) throw damaged(say("elements nest over {} deep", kMaxDepth));
    const std::string_view name = element.name();
    const auto first = static_cast<std::uint32_t>(attributes_.size());
    for (pugi::xml_attribute one = element.first_attribute(); !one.empty(); one = one.next_attribute())
      attributes_.push_back({one.name(), one.value()});
    steps_.push_back({name, {}, first, static_cast<std::uint32_t>(attributes_.size()) - first, true});
    for (pugi::xml_node child = element.first_child(); !child.empty(); child = child.next_sibling()) {
      if (child.type() == pugi::node_element) list(child, depth + 1);
    }
    steps_.push_back({name, element.value()});
  }

  XmlDocuments& documents_;
  XmlHandler& handler_;
  std::string text_;
  std::uint64_t offset_ = 0;
  // It has kBeforeRows, and kAfterRows, that the source does not have there.
  bool resumes_ = false;
  bool pauses_ = false;
  std::unique_ptr<pugi::xml_document> tree_ = std::make_unique<pugi::xml_document>();
  std::vector<Step> steps_;
  std::vector<Attribute> attributes_;
};

std::size_t find_root(std::string_view text) {
  for (std::size_t at = text.find('<'); at != kNotFound; at = text.find('<', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (rest.starts_with(kContentsRoot) || rest.starts_with(kTablesRoot)) return at;
  }
  return kNotFound;
}

bool XmlDocuments::read_more() {
  const std::size_t held = pending_.size();
  pending_.resize(held + kBlockBytes);
  pending_.resize(held + source_.read(std::span(pending_).subspan(held)));
  if (taken_ + pending_.size() > kMaxExportBytes) throw too_large(say("{} MiB", kMaxExportBytes >> 20));
  return pending_.size() > held;
}

void XmlDocuments::take(std::size_t count, std::string& to) {
  to.append(pending_, 0, count);
  pending_.erase(0, count);
  taken_ += count;
}

// Just past the root's last tag, or npos.
std::size_t XmlDocuments::find_end() const {
  const std::string_view text = pending_;
  const std::size_t first = progress_ == Progress::kAtStart ? text.find('>') : kNotFound;
  if (first != kNotFound && text[first - 1] == '/') return first + 1;
  // By the end of its name, whose first letter is rarer than a bracket.
  constexpr std::string_view kLead = "</trace-";
  const std::string_view rest = root_.substr(kLead.size() - 2);
  for (std::size_t at = text.find(rest, kLead.size()); at != kNotFound; at = text.find(rest, at + 1)) {
    if (text.substr(at - kLead.size(), kLead.size()) != kLead) continue;
    const std::size_t close = text.find('>', at);
    return close == kNotFound ? kNotFound : close + 1;
  }
  return kNotFound;
}

std::string_view XmlDocuments::next() {
  std::size_t at = find_root(pending_);
  for (std::string skipped; at == kNotFound; skipped.clear()) {
    take(pending_.size() - std::min(pending_.size(), kTablesRoot.size()), skipped);
    if (!read_more()) return {};
    at = find_root(pending_);
  }
  if (++documents_ > kMaxDocuments) throw too_large(say("{} exports", kMaxDocuments));
  pending_.erase(0, at);
  taken_ += at;
  progress_ = Progress::kAtStart;
  root_ = std::string_view(pending_).substr(1).starts_with(kContentsRoot) ? kContentsRoot : kTablesRoot;
  return root_;
}

bool XmlDocuments::parse(XmlHandler& handler, unsigned threads) {
  run_ordered_pipeline(threads, [&] { return Batch(*this, handler); });
  return progress_ == Progress::kEnded;
}

Error damaged(const Message& what) {
  return {Error::Kind::kInput, say("is a damaged Instruments export: {}", what),
          say("Export the table again with xctrace export, and leave the file as it is written.")};
}

Error too_large(const Message& what) {
  return {Error::Kind::kInput, say("holds more than the limit of {}", what),
          say("Leave out the tables thread-state and syscall, which are the largest, or record less.")};
}

}  // namespace frameowl::xctrace
