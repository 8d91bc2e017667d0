#pragma once

#include <cstdint>

#include "model/live/recording.h"
#include "recording/database.h"

// The tables of a .frameowl file. docs/recording.md describes them to users.
namespace frameowl::recording {

// "FOwl"
constexpr std::uint32_t kApplicationId = 0x464F776C;
constexpr int kFormatVersion = 1;

void create_tables(const Database& database);

void write_info(const Database& database, const RecordingInfo& info);
RecordingInfo read_info(const Database& database);

}  // namespace frameowl::recording
