#pragma once

#include <fmt/core.h>

#include <string>
#include <string_view>

#include "base/units.h"

// Made-up Instruments exports.
namespace frameowl::test {

inline std::string export_of(std::string_view nodes) {
  return fmt::format("<?xml version=\"1.0\"?>\n<trace-query-result>\n{}</trace-query-result>\n", nodes);
}

inline std::string node_of(int table, std::string_view inside, int run = 1) {
  return fmt::format("<node xpath='//trace-toc[1]/run[{}]/data[1]/table[{}]'>{}</node>", run, table, inside);
}

inline std::string column_of(std::string_view mnemonic, std::string_view type) {
  return fmt::format(
      "<col><mnemonic>{}</mnemonic><name>N</name><engineering-type>{}</engineering-type></col>", mnemonic,
      type);
}

// Its columns are start, duration and those given.
inline std::string schema_of(std::string_view name, std::string_view more_columns) {
  return fmt::format("<schema name=\"{}\">{}{}{}</schema>", name, column_of("start", "start-time"),
                     column_of("duration", "duration"), more_columns);
}

inline std::string row_of(Nanos start, Nanos duration, std::string_view more_cells) {
  return fmt::format("<row><start-time>{}</start-time><duration>{}</duration>{}</row>\n", start, duration,
                     more_cells);
}

inline std::string surfaces_schema() {
  return schema_of("displayed-surfaces-interval", column_of("display-name", "display-name"));
}

inline std::string surface_row(Nanos start, Nanos duration, std::string_view display = "Display 1") {
  return row_of(start, duration, fmt::format("<display-name>{}</display-name>", display));
}

// These two rows have the layouts of real exports, and come without a schema.
inline std::string hitch_row(Nanos start, Nanos duration, std::string_view issue) {
  return row_of(start, duration,
                fmt::format("<process fmt=\"Owl (7)\"/><boolean>0</boolean><uint32>1</uint32><sentinel/>"
                            "<display-name>Display 1</display-name><string>{}</string>",
                            issue));
}

inline std::string hang_row(Nanos start, Nanos duration, std::string_view type) {
  return row_of(start, duration,
                fmt::format("<hang-type>{}</hang-type><thread/><process fmt=\"Owl (7)\"/>", type));
}

// Its tables are 1: surfaces, 2: hitches, 3: hangs.
inline std::string contents_of(std::string_view seconds, std::string_view end_reason = "Time limit reached") {
  return fmt::format(R"xml(<?xml version="1.0"?>
<trace-toc><run number="1"><info>
  <target>
    <device platform="iOS" model="iPhone 15" name="Test" os-version="26.0 (23A1)" uuid="0000-1"/>
    <host-device platform="macOS" model="Mac mini"/>
    <process type="attached" name="Owl" pid="7"/>
  </target>
  <summary><duration>{}</duration><end-reason>{}</end-reason><template-name>Hitches</template-name></summary>
  </info>
  <processes><process name="kernel" pid="0"/></processes>
  <data><table schema="displayed-surfaces-interval"/><table schema="hitches"/><table schema="potential-hangs"/></data>
</run></trace-toc>
)xml",
                     seconds, end_reason);
}

}  // namespace frameowl::test
