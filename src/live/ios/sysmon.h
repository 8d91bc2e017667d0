#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "live/ios/context.h"

namespace frameowl::metrics::ios {

// The system monitor: CPU, memory, disk and network of the app's process and of the phone.
class Sysmon {
 public:
  struct Rule;

  explicit Sysmon(Context& context);

  static void add_attributes(std::string_view metric, ios_events::Needs& needs);

  void feed(const RawEvent& event);

 private:
  // A planned metric, and where its attributes stand in a row.
  struct Column {
    const Rule* rule = nullptr;
    Slot* slot = nullptr;
    std::optional<std::size_t> index;
    std::optional<std::size_t> second_index;
  };
  struct Row {
    Nanos arrival = 0;
    std::optional<Nanos> device_time;
    // The time that it covers.
    double seconds = 0;
    std::optional<Nanos> start;
  };

  static void locate(std::vector<Column>& columns, const RawValue& names);
  void read_row(const RawValue& values, Nanos arrival);
  void read_processes(const RawValue& values, const Row& row);
  void read_load(const RawValue& values, const Row& row);
  void read_column(const Column& column, const RawValue& values, const Row& row, std::int64_t generation);

  Context& context_;
  std::vector<Column> process_;
  std::vector<Column> system_;
  Slot& phone_share_;
  bool wants_cores_;
  std::uint64_t sequence_ = 0;
  // The app's newest values, which hold until the phone sends others. Null where they are not known.
  RawValue app_values_;
  std::int64_t app_generation_ = 0;
};

}  // namespace frameowl::metrics::ios
