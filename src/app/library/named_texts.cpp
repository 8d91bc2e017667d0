#include "app/library/named_texts.h"

#include "base/error.h"
#include "json/schema.h"
#include "model/raw_json.h"
#include "os/input_file.h"
#include "os/output_file.h"

namespace frameowl::library {
namespace {

constexpr std::size_t kMostSavedBytes = 16 << 20;

}  // namespace

std::map<std::string, std::string> NamedTexts::all() const {
  std::map<std::string, std::string> texts;
  if (!std::filesystem::exists(path_)) return texts;
  const RawValue file =
      parse_json(read_whole_file(path_.string(), kMostSavedBytes, FileContent::kText)).value_or(RawValue());
  const RawValue& saved = file[kind_];
  // Saving over it would lose what can still be mended.
  if (!saved.has_keys())
    throw Error(Error::Kind::kInput, say("{} is not as Frameowl saved it", path_.string()),
                say("Mend it, or move it away."));
  for (const RawValue& name : saved.keys()) texts[name.text()] = saved[name.text()].text();
  return texts;
}

void NamedTexts::save(const std::string& name, const std::string& text) {
  const std::lock_guard lock(mutex_);
  std::map<std::string, std::string> texts = all();
  texts[name] = text;
  Json kept = Json::object();
  for (const auto& [each, kept_text] : texts) {
    if (!kept_text.empty()) kept.set(each, kept_text);
  }
  if (kept.text().size() > kMostSavedBytes / 2)
    throw Error(Error::Kind::kUsage, say("{} would be over 8 MiB", path_.string()), say("Remove some."));
  write_output(path_.string(), json_document(Json{{kind_, kept}}));
}

}  // namespace frameowl::library
