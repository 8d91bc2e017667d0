#pragma once

#include <cstdint>
#include <istream>
#include <optional>
#include <string>

namespace frameowl {

struct ElfFacts {
  // In hexadecimal; empty if it was linked without one.
  std::string build_id;
  // A stripped library has only the functions that it exports.
  bool has_symbols = false;
  bool has_lines = false;
};

// That many bytes from that offset, up to 1 MiB; fewer at the file's end.
std::string part_of(std::istream& file, std::uint64_t offset, std::uint64_t size);

// Missing for a file that is no little-endian ELF. It reads only the list of sections, and the notes.
std::optional<ElfFacts> read_elf_facts(std::istream& file);

}  // namespace frameowl
