#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "base/byte_source.h"
#include "base/error.h"
#include "model/run.h"

namespace frameowl {

// How one format becomes a Run. An entry of the catalog's table "formats" names it, and the build lists it.
struct FormatReader {
  // It is given UTF-8, and only if no reader of binary files has taken the file.
  bool is_text = false;
  bool (*recognises)(std::string_view head) = nullptr;
  // Sets Capture::format to the entry's id. An Error's cause lacks the file's name.
  Run (*read)(ByteSource& source, unsigned threads) = nullptr;
  std::size_t head_bytes = std::size_t{64} << 10;
};

// In the order of the table.
std::span<const FormatReader* const> format_readers();

// Names the kind of a file that no reader takes, and says what to give instead.
Error refusal_of_unknown(std::string_view head);

// The names of the dumps in `text` that hold no frames, such as "dumpsys battery".
std::vector<std::string> other_dumps_in(std::string_view text);

// Whether binary data has had a carriage return put before each byte 0x0A.
bool was_copied_as_text(std::string_view head);
Error refusal_of_text_copy();

}  // namespace frameowl
