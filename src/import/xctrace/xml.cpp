#include "import/xctrace/xml.h"

#include <expat.h>

#include <algorithm>
#include <exception>

#include "import/xctrace/tables.h"

namespace frameowl::xctrace {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} << 10;
constexpr int kMaxDepth = 64;
constexpr int kMaxDocuments = 1000;

class Parser {
 public:
  explicit Parser(XmlHandler& handler)
      : handler_(handler), expat_(XML_ParserCreate("UTF-8"), XML_ParserFree) {
    if (!expat_) throw std::bad_alloc();
    XML_SetUserData(expat_.get(), this);
    XML_SetElementHandler(expat_.get(), on_open, on_close);
    XML_SetCharacterDataHandler(expat_.get(), on_text);
  }

  // Returns how much of the block belongs to this document. An empty block is the end of the source.
  std::size_t feed(std::string_view block) {
    const XML_Status status =
        XML_Parse(expat_.get(), block.data(), static_cast<int>(block.size()), block.empty() ? 1 : 0);
    if (failure_) std::rethrow_exception(failure_);
    if (end_) return std::max<XML_Index>(0, *end_ - fed_);
    if (status != XML_STATUS_OK && !block.empty()) {
      throw damaged(say("{} in line {} of its XML", XML_ErrorString(XML_GetErrorCode(expat_.get())),
                        XML_GetCurrentLineNumber(expat_.get())));
    }
    fed_ += static_cast<XML_Index>(block.size());
    return block.size();
  }

  bool has_ended() const { return end_.has_value(); }

 private:
  // An exception must not pass through expat's own frames.
  template <class Step>
  static void guarded(void* data, const Step& step) {
    Parser& self = *static_cast<Parser*>(data);
    if (self.failure_ || self.end_) return;
    try {
      step(self);
    } catch (...) {
      self.failure_ = std::current_exception();
    }
    if (self.failure_ || self.end_) XML_StopParser(self.expat_.get(), XML_FALSE);
  }

  static void on_open(void* data, const char* name, const char** attributes) {
    guarded(data, [&](Parser& self) {
      if (++self.depth_ > kMaxDepth) throw damaged(say("elements nest over {} deep", kMaxDepth));
      self.text_.clear();
      self.handler_.open(name, Attributes(attributes));
    });
  }

  static void on_close(void* data, const char* name) {
    guarded(data, [&](Parser& self) {
      self.handler_.close(name, self.text_);
      self.text_.clear();
      XML_Parser expat = self.expat_.get();
      if (--self.depth_ == 0) self.end_ = XML_GetCurrentByteIndex(expat) + XML_GetCurrentByteCount(expat);
    });
  }

  static void on_text(void* data, const char* text, int size) {
    guarded(data, [&](Parser& self) { self.text_.append(text, size); });
  }

  XmlHandler& handler_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> expat_;
  std::string text_;
  int depth_ = 0;
  XML_Index fed_ = 0;
  std::optional<XML_Index> end_;
  std::exception_ptr failure_;
};

}  // namespace

std::string_view Attributes::operator[](std::string_view name) const {
  for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
    if (name == pair[0]) return pair[1];
  }
  return {};
}

std::size_t find_root(std::string_view text) {
  for (std::size_t at = text.find('<'); at != std::string_view::npos; at = text.find('<', at + 1)) {
    const std::string_view rest = text.substr(at + 1);
    if (rest.starts_with(kContentsRoot) || rest.starts_with(kTablesRoot)) return at;
  }
  return std::string_view::npos;
}

std::string_view XmlDocuments::next() {
  while (true) {
    const std::string_view block = source_.peek(kBlockBytes);
    if (const std::size_t at = find_root(block); at != std::string_view::npos) {
      if (++documents_ > kMaxDocuments) throw too_large(say("{} exports", kMaxDocuments));
      const bool is_contents = block.substr(at + 1).starts_with(kContentsRoot);
      consume(at);
      return is_contents ? kContentsRoot : kTablesRoot;
    }
    if (block.size() < kBlockBytes) return {};
    consume(block.size() - kTablesRoot.size());
  }
}

bool XmlDocuments::parse(XmlHandler& handler) {
  Parser parser(handler);
  while (true) {
    const std::string_view block = source_.peek(kBlockBytes);
    consume(parser.feed(block));
    if (parser.has_ended() || block.empty()) return parser.has_ended();
  }
}

void XmlDocuments::consume(std::size_t count) {
  bytes_ += count;
  if (bytes_ > kMaxExportBytes) throw too_large(say("{} MiB", kMaxExportBytes >> 20));
  consumed_.resize(count);
  source_.read(consumed_);
}

Error damaged(const Message& what) {
  return {Error::Kind::kInput, say("is a damaged Instruments export: {}", what),
          say("Export the table again with xctrace export, and leave the file as it is written.")};
}

Error too_large(const Message& what) {
  return {Error::Kind::kInput, say("holds more than the limit of {}", what),
          say("Export only the tables displayed-surfaces-interval, hitches and potential-hangs, or record "
              "less.")};
}

}  // namespace frameowl::xctrace
