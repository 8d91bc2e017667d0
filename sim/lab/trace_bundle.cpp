#include "sim/lab/trace_bundle.h"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "base/error.h"
#include "os/output_file.h"
#include "sim/ios/iphone.h"

namespace frameowl::sim {
namespace {

struct Column {
  const char* mnemonic;
  const char* type;
};

// As in a real export, a value has an id where it first appears, and is a ref after that.
class TableXml {
 public:
  TableXml(int place, const char* schema, std::vector<Column> columns) : columns_(std::move(columns)) {
    text_ = fmt::format(
        "<?xml version=\"1.0\"?>\n<trace-query-result>\n"
        "<node xpath='//trace-toc[1]/run[1]/data[1]/table[{}]'><schema name=\"{}\">",
        place, schema);
    for (const Column& column : columns_) {
      text_ += fmt::format(
          "<col><mnemonic>{0}</mnemonic><name>{0}</name><engineering-type>{1}</engineering-type></col>",
          column.mnemonic, column.type);
    }
    text_ += "</schema>";
  }

  // An empty cell is a sentinel; "A/B" has two fields.
  void add_row(const std::vector<std::string>& cells) {
    text_ += "<row>";
    for (std::size_t i = 0; i < cells.size(); ++i) text_ += cell(columns_[i].type, cells[i]);
    text_ += "</row>\n";
  }
  std::string text() const { return text_ + "</node></trace-query-result>\n"; }

 private:
  std::string cell(const std::string& type, const std::string& value) {
    if (value.empty()) return "<sentinel/>";
    const auto [known, is_new] = ids_.try_emplace(type + ' ' + value, ids_.size() + 1);
    if (!is_new) return fmt::format("<{} ref=\"{}\"/>", type, known->second);
    std::string content = value;
    if (const std::size_t slash = value.find('/'); slash != std::string::npos) {
      content = cell(type + "-field", value.substr(0, slash));
      content += cell(type + "-field", value.substr(slash + 1));
    }
    return fmt::format(R"(<{0} id="{1}" fmt="{2}">{3}</{0}>)", type, known->second, value, content);
  }

  std::vector<Column> columns_;
  std::map<std::string, std::size_t> ids_;
  std::string text_;
};

std::string contents_xml(const TraceBundle& trace) {
  return fmt::format(R"(<?xml version="1.0"?>
<trace-toc><run number="1"><info>
<target><device platform="iOS" model="Simulated iPhone" name="Simulated iPhone" uuid="{}"/></target>
<summary><duration>{:.6f}</duration><end-reason>{}</end-reason><instruments-version>simulated</instruments-version>
<template-name>Display</template-name></summary></info>
<data><table schema="time-info"/><table schema="device-display-info"/><table schema="displayed-surfaces-interval"/></data>
</run></trace-toc>
)",
                     trace.udid, to_seconds(trace.duration), trace.end_reason);
}

std::string time_xml(const TraceBundle& trace) {
  TableXml table(1, "time-info",
                 {{"update-time", "sample-time"},
                  {"mabs-epoch", "mach-absolute-time"},
                  {"mct-epoch", "mach-continuous-time"},
                  {"timebase-info", "mach-timebase-info"}});
  const std::string ticks = std::to_string(trace.uptime_at_start * kTickDenominator / kTickNumerator);
  table.add_row({"0", ticks, ticks, fmt::format("{}/{}", kTickNumerator, kTickDenominator)});
  return table.text();
}

std::string displays_xml(const TraceBundle& trace) {
  TableXml table(2, "device-display-info",
                 {{"timestamp", "event-time"},
                  {"display-id", "uint64"},
                  {"device-name", "string"},
                  {"max-refresh-rate", "uint32"},
                  {"is-main-display", "boolean"}});
  table.add_row({"0", "1", "Built-In Display", "60", "1"});
  if (!trace.second_display_swaps.empty()) table.add_row({"0", "2", "External Display", "30", "0"});
  return table.text();
}

std::string surfaces_xml(const TraceBundle& trace) {
  TableXml table(3, "displayed-surfaces-interval",
                 {{"start", "start-time"},
                  {"duration", "duration"},
                  {"cpu-to-display-latency", "duration"},
                  {"display-name", "display-name"},
                  {"surface-id", "uint64"}});
  const auto add = [&](const std::vector<Nanos>& swaps, const char* display) {
    for (std::size_t i = 0; i + 1 < swaps.size(); ++i) {
      table.add_row({std::to_string(swaps[i]), std::to_string(swaps[i + 1] - swaps[i]), "", display,
                     std::to_string(10 + i % 3)});
    }
  };
  add(trace.swaps, "Built-In Display 1");
  add(trace.second_display_swaps, "External Display 2");
  return table.text();
}

}  // namespace

void write_bundle(const std::string& folder, const TraceBundle& trace) {
  if (!std::filesystem::create_directory(folder))
    throw Error(Error::Kind::kOutput, folder + " exists already", "Give another --output.");
  write_output(folder + "/toc.xml", contents_xml(trace));
  write_output(folder + "/time-info.xml", time_xml(trace));
  write_output(folder + "/device-display-info.xml", displays_xml(trace));
  write_output(folder + "/displayed-surfaces-interval.xml", surfaces_xml(trace));
}

}  // namespace frameowl::sim
