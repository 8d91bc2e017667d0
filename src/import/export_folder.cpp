#include "import/export_folder.h"

#include <algorithm>
#include <filesystem>
#include <map>

#include "base/naming_errors.h"
#include "base/text.h"
#include "base/unpack.h"
#include "base/utf8_source.h"
#include "import/xctrace/xml.h"
#include "os/input_file.h"

namespace frameowl {
namespace {

constexpr std::size_t kMaxExportFiles = 200;

std::unique_ptr<ByteSource> open_export_text(const std::string& path) {
  return as_utf8(unpack(open_file(path)));
}

// Its first table, or the name of its root where it names none. Empty for a file that is no export.
std::string subject_of_export(const std::string& path) {
  const std::unique_ptr<ByteSource> source = naming_errors(path, [&] { return open_export_text(path); });
  std::string_view head = source->peek(std::size_t{64} << 10);
  const std::size_t root = xctrace::find_root(head);
  if (root == kNotFound) return "";
  head.remove_prefix(root + 1);
  if (head.starts_with(xctrace::kContentsRoot)) return std::string(xctrace::kContentsRoot);
  constexpr std::string_view kSchema = "<schema name=";
  const std::size_t schema = head.find(kSchema);
  if (schema == kNotFound) return std::string(xctrace::kTablesRoot);
  head.remove_prefix(std::min(head.size(), schema + kSchema.size() + 1));
  return std::string(head.substr(0, head.find_first_of("\"'")));
}

std::vector<std::string> in_order_of_reading(const std::vector<std::string>& files) {
  if (files.size() > kMaxExportFiles) throw xctrace::too_large(say("{} exports", kMaxExportFiles));
  std::vector<std::string> ordered;
  std::map<std::string, std::string> by_subject;
  for (const std::string& file : files) {
    const std::string subject = subject_of_export(file);
    if (subject.empty()) {
      throw Error(Error::Kind::kInput, say("{} is not an Instruments export", file),
                  say("Only the exports of one Instruments run are read together. For several runs, use "
                      "compare or batch."));
    }
    const auto [earlier, is_new] = by_subject.try_emplace(subject, file);
    if (!is_new && subject != xctrace::kTablesRoot) {
      throw Error(Error::Kind::kInput,
                  say("{} and {} both hold {}, so they are of two runs", earlier->second, file, subject),
                  say("Only the exports of one Instruments run are read together. For several runs, use "
                      "compare or batch."));
    }
    ordered.insert(subject == xctrace::kContentsRoot ? ordered.begin() : ordered.end(), file);
  }
  return ordered;
}

class JoinedExports final : public ByteSource {
 public:
  explicit JoinedExports(std::vector<std::string> files) : files_(std::move(files)) {}

  bool was_cut() const override { return was_cut_; }

 private:
  std::size_t read_some(std::span<char> buffer) override {
    while (true) {
      if (const std::size_t count = current_ ? current_->read(buffer) : 0; count > 0) return count;
      was_cut_ |= current_ && current_->was_cut();
      if (next_ == files_.size()) return 0;
      current_ = open_export_text(files_[next_++]);
    }
  }

  std::vector<std::string> files_;
  std::size_t next_ = 0;
  std::unique_ptr<ByteSource> current_;
  bool was_cut_ = false;
};

std::vector<std::string> xml_files_in(const std::string& folder, bool& has_others) {
  std::vector<std::string> files;
  std::error_code ignored;
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string name = lower_case(entry.path().filename().string());
    if (name.starts_with('.')) continue;
    if (entry.is_regular_file(ignored) && (name.ends_with(".xml") || name.ends_with(".xml.gz"))) {
      files.push_back(entry.path().string());
    } else {
      has_others = true;
    }
  }
  std::ranges::sort(files);
  return files;
}

}  // namespace

bool is_export_folder(const std::string& path) {
  bool has_others = false;
  const std::vector<std::string> files = xml_files_in(path, has_others);
  if (has_others || files.size() < 2) return false;
  try {
    in_order_of_reading(files);
  } catch (const Error&) {
    return false;
  }
  return true;
}

std::vector<std::string> exports_in(const std::string& folder) {
  bool has_others = false;
  std::vector<std::string> files = xml_files_in(folder, has_others);
  if (!files.empty()) return files;
  throw Error(Error::Kind::kInput, say("is a folder, and holds no .xml export of Instruments"),
              say("Give one file in it. For all of them, use frameowl batch."));
}

std::unique_ptr<ByteSource> join_exports(const std::vector<std::string>& files) {
  return std::make_unique<JoinedExports>(in_order_of_reading(files));
}

}  // namespace frameowl
