#include <cstdint>
#include <cstdlib>

#include "analysis/frames/contention.h"
#include "analysis/result/incident_json.h"
#include "catalog/language.h"

// Any description of a trace gives sentences in both languages, and any name of a slice can be read as a
// lock's.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  using namespace frameowl;
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  const AttachedTrace trace = read_attached(text);
  for (const Incident& incident : trace.incidents)
    catalog::spelled(incident.top().full_text(), catalog::Language::kChinese);
  describe_attached(trace);
  if (shortened(contention_of(text).held_in).size() > size + 2) std::abort();
  return 0;
}
