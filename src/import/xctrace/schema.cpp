#include "import/xctrace/schema.h"

#include <algorithm>

#include "base/text.h"

namespace frameowl::xctrace {
namespace {

// `layout` is words of the form mnemonic:type.
Schema schema_of(std::string_view name, std::string_view layout) {
  Schema schema = {.name = std::string(name)};
  while (!layout.empty()) {
    const std::string_view column = take_word(layout);
    schema.columns.emplace_back(column.substr(0, column.find(':')));
    schema.types.emplace_back(column.substr(column.find(':') + 1));
  }
  return schema;
}

Schema surfaces_with(const std::string& resolution) {
  return schema_of(kSurfacesTable,
                   "start:start-time duration:duration cpu-to-display-latency:duration "
                   "display-name:display-name connection-UUID:connection-uuid64 surface-id:uint64 "
                   "pixel-format:string color:render-buffer-depth event-priority:metal-workload-priority "
                   "event-label:narrative category:display-event-name event-depth:metal-nesting-level "
                   "direct-to-display:boolean " +
                       resolution +
                       " detachment-reason:formatted-label detachment-suggestion:formatted-label");
}

Schema profile_with(std::string_view name, const std::string& weight, const std::string& stack) {
  return schema_of(
      name, "time:sample-time thread:thread process:process core:core thread-state:thread-state weight:" +
                weight + " stack:" + stack);
}

}  // namespace

bool Schema::fits(std::span<const Value* const> cells) const {
  return std::ranges::equal(cells, types, [](const Value* cell, const std::string& type) {
    return cell == nullptr || cell->type == type;
  });
}

std::span<const Schema> known_schemas() {
  static const std::vector<Schema> schemas = {
      surfaces_with(""),
      surfaces_with("resolution:size-in-pixels"),
      schema_of(kHitchesTable,
                "start:start-time duration:duration process:process is-system:boolean swap-id:uint32 "
                "label:string display:display-name narrative-description:string"),
      profile_with("time-profile", "weight", "backtrace"),
      profile_with("time-profile", "weight", "tagged-backtrace"),
      profile_with("cpu-profile", "cycle-weight", "backtrace"),
      profile_with("cpu-profile", "cycle-weight", "tagged-backtrace"),
      schema_of(kHangsTable,
                "start:start-time duration:duration hang-type:hang-type thread:thread process:process"),
      schema_of(kDisplaysTable,
                "timestamp:event-time accelerator-id:uint64 display-id:uint64 device-name:metal-object-label "
                "framebuffer-index:uint32 resolution:size-in-pixels built-in:boolean max-refresh-rate:uint32 "
                "is-main-display:boolean"),
      schema_of(kTimeTable,
                "update-time:sample-time mabs-epoch:mach-absolute-time mct-epoch:mach-continuous-time "
                "timebase-info:mach-timebase-info trace-start-time:time-since-epoch"),
  };
  return schemas;
}

}  // namespace frameowl::xctrace
