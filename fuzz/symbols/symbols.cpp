#include <cstddef>
#include <cstdint>
#include <sstream>

#include "import/symbols/elf.h"
#include "import/symbols/mach_o.h"
#include "import/symbols/r8_mapping.h"

// The input is taken for an ELF file, for a Mach-O file, and for the members of a class in R8's mapping.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string bytes(reinterpret_cast<const char*>(data), size);
  std::istringstream file(bytes);
  read_elf_facts(file);
  read_mach_o_facts([&](std::uint64_t offset, std::uint64_t count) { return part_of(file, offset, count); });
  const R8Mapping mapping("com.owl.Feed -> a:\n" + bytes);
  const JavaCall callee = {"a", "c", "", 1};
  for (std::uint32_t line = 0; line < 4; ++line) mapping.retrace({"a", "b", "", line}, &callee);
  mapping.keeps_class_of("com.owl");
  return 0;
}
