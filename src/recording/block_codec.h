#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "model/live/recording.h"

// The contents of blocks, as protobuf. Decoding passes over fields that it does not know, and throws
// protozero::exception for what no recorder writes.
namespace frameowl::recording {

std::string encode_info(const RecordingInfo& info);
RecordingInfo decode_info(std::string_view content);

// Only the samples' keys, which most ticks share with the one before.
std::string encode_series(std::span<const Sample* const> samples);
std::vector<Sample> decode_series(std::string_view content);

// `series` is the offset of the block that has the keys of `samples`, which stand for the tick's own.
std::string encode_tick(const Tick& tick, std::span<const Sample* const> samples, std::int64_t series);
std::int64_t series_of_tick(std::string_view content);
// The samples of `tick` have their keys already.
void decode_tick(std::string_view content, Tick& tick);

std::string encode_mark(const Mark& mark);
Mark decode_mark(std::string_view content);

struct StoredAttachment {
  Attachment attachment;
  // The offset of the block that has them.
  std::int64_t bytes = 0;
};
std::string encode_attachment(const StoredAttachment& stored);
StoredAttachment decode_attachment(std::string_view content);

}  // namespace frameowl::recording
