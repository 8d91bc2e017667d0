#include "capture_config/config_writer.h"

#include <fmt/core.h>

#include "capture_config/tokens.h"
#include "catalog/language.h"

namespace frameowl::config {

void ConfigWriter::line(std::string_view content) { text_.append(2 * depth_, ' ').append(content) += '\n'; }

void ConfigWriter::comment(const Message& text) { line("# " + catalog::spelled(text)); }

void ConfigWriter::number(std::string_view field, std::uint64_t value) {
  line(fmt::format("{}: {}", field, value));
}

void ConfigWriter::string(std::string_view field, std::string_view value) {
  line(fmt::format("{}: {}", field, string_literal(value)));
}

void ConfigWriter::strings(std::string_view field, std::string_view values) {
  for (const std::string_view value : words_of(values)) string(field, value);
}

void ConfigWriter::words(std::string_view field, std::string_view values) {
  for (const std::string_view value : words_of(values)) line(fmt::format("{}: {}", field, value));
}

void ConfigWriter::block(std::string_view field, const std::function<void()>& body) {
  line(fmt::format("{} {{", field));
  ++depth_;
  body();
  --depth_;
  line("}");
}

}  // namespace frameowl::config
