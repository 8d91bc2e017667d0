#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace frameowl {

// One architecture of a Mach-O file: a program, a framework, or the file in a dSYM.
struct MachOFacts {
  // In hexadecimal, without dashes.
  std::string uuid;
  // As LLVM calls it, such as "arm64".
  std::string architecture;
  // Where the file wants its code loaded, which an offset into the image is added to.
  std::uint64_t text_address = 0;
  bool has_symbols = false;
  bool has_lines = false;
};

// Gives that many bytes from that offset, or fewer at the file's end.
using ReadAt = std::function<std::string(std::uint64_t offset, std::uint64_t size)>;

// Those with a UUID; none for a file that is no 64-bit Mach-O. It reads only the load commands.
std::vector<MachOFacts> read_mach_o_facts(const ReadAt& read);

}  // namespace frameowl
