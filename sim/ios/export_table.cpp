#include "sim/ios/export_table.h"

#include "base/text.h"
#include "import/xctrace/reader.h"

namespace frameowl::sim {

ExportTable::ExportTable(std::string_view name, int place, std::string_view columns)
    : name_(name),
      text_(fmt::format("<?xml version=\"1.0\"?>\n<trace-query-result>\n{}\n"
                        "<node xpath='//trace-toc[1]/run[1]/data[1]/table[{}]'><schema name=\"{}\">",
                        xctrace::kSimulatedComment, place, name)) {
  for (const std::string_view column : words_of(columns)) {
    text_ += fmt::format(
        "<col><mnemonic>{0}</mnemonic><name>{0}</name><engineering-type>{1}</engineering-type></col>",
        column.substr(0, column.find(':')), column.substr(column.find(':') + 1));
  }
  text_ += "</schema>";
}

void ExportTable::element(std::string_view type, std::string_view identity, std::string_view attributes,
                          const std::function<void()>& write_inside) {
  const auto [entry, is_new] = ids_.try_emplace(fmt::format("{} {}", type, identity), ids_.size() + 1);
  if (!is_new) {
    text_ += fmt::format("<{} ref=\"{}\"/>", type, entry->second);
    return;
  }
  text_ += fmt::format("<{} id=\"{}\"{}>", type, entry->second, attributes);
  write_inside();
  text_ += fmt::format("</{}>", type);
}

void ExportTable::text(std::string_view type, std::string_view value, std::string_view label) {
  element(type, value, fmt::format(" fmt=\"{}\"", label.empty() ? value : label), [&] { text_ += value; });
}

void ExportTable::time(std::string_view type, Nanos value) {
  const Nanos micros = value / kMicrosecond;
  text(type, std::to_string(value),
       fmt::format("{:02}:{:02}.{:03}.{:03}", micros / 60'000'000, micros / 1'000'000 % 60,
                   micros / 1000 % 1000, micros % 1000));
}

void ExportTable::span(Interval value) {
  time("start-time", value.start);
  text("duration", std::to_string(value.length()), fmt::format("{:.2f} ms", to_ms(value.length())));
}

}  // namespace frameowl::sim
