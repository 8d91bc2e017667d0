#pragma once

#include <vector>

#include "query/table.h"

namespace frameowl::query {

using enum Column::Type;
using Key = Column::Key;

void add_task_tables(std::vector<Table>& tables);
void add_scheduling_tables(std::vector<Table>& tables);
void add_slice_tables(std::vector<Table>& tables);
void add_frame_timeline_tables(std::vector<Table>& tables);
void add_track_tables(std::vector<Table>& tables);
void add_result_tables(std::vector<Table>& tables);
void add_sample_tables(std::vector<Table>& tables);

inline Cell id_of(const Row& row) { return row.id(); }
// As trace_processor has it, -1 for what had not ended.
inline Nanos duration_of(Interval span) { return span.end == kUnfinished ? -1 : span.length(); }

// The parts of `slice`, or with the same ids only those of one kind of lane.
void list_slices(Input& input, PartList& parts, std::optional<Lane::Kind> only);
std::vector<Column> slice_columns();

}  // namespace frameowl::query
