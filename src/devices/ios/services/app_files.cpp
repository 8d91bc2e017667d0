#include "devices/ios/services/app_files.h"

#include <algorithm>

#include "base/text.h"
#include "devices/ios/link/faults.h"
#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

constexpr std::size_t kChunk = 1 << 20;
constexpr int kReadOnly = 1;
constexpr int kReplace = 3;

Message describe_status(std::uint64_t status) {
  switch (status) {
    case 7: return say("it is not a valid argument");
    case 8: return say("it does not exist");
    case 9: return say("it is a folder");
    case 10: return say("permission is denied");
    case 16: return say("it exists already");
    case 18: return say("the phone is full");
    case 33: return say("the folder is not empty");
    default: return say("error {}", status);
  }
}

std::string terminated(const std::string& path) {
  if (path.find('\0') != std::string::npos)
    throw LinkError(kFileRefused, say("a path cannot hold a NUL character"));
  return path + '\0';
}

// Keys and values alternate.
std::string field(const std::vector<std::string>& strings, std::string_view key) {
  for (std::size_t i = 0; i + 1 < strings.size(); i += 2) {
    if (strings[i] == key) return strings[i + 1];
  }
  bad_data(say("file information without {}", key));
}

std::uint64_t number_field(const std::vector<std::string>& strings, std::string_view key) {
  const std::optional<std::uint64_t> number = leading_number<std::uint64_t>(field(strings, key));
  if (!number) bad_data(say("file information with a damaged {}", key));
  return *number;
}

}  // namespace

AppFiles::AppFiles(Phone& phone, const std::string& bundle_id)
    : service_(phone.open_service("com.apple.mobile.house_arrest")), wait_limit_(phone.options().wait_limit) {
  require_no_error(
      service_.ask(RawValue::dictionary({{"Command", "VendContainer"}, {"Identifier", bundle_id}})),
      say("open the files of {}", bundle_id));
}

std::string AppFiles::ask(AfcFrame::Operation operation, const std::string& path, std::string arguments,
                          std::string_view bulk) {
  const Deadline deadline = wait_limit_.deadline();
  const std::uint64_t number = next_number_++;
  service_.stream().write(encode_afc_frame({number, operation, std::move(arguments), std::string(bulk)}),
                          deadline);
  const AfcFrame reply = read_afc_frame(service_.stream(), deadline);
  if (reply.number != number) bad_data(say("the answer to another file request"));
  std::string result = reply.arguments + reply.bulk;
  if (reply.operation != AfcFrame::kStatus) return result;
  const std::uint64_t status = FieldReader(result, say("a file status")).u64();
  if (status != 0)
    throw LinkError(kFileRefused, say("cannot use {} on the phone: {}", path, describe_status(status)));
  return {};
}

void AppFiles::with_file(const std::string& path, int mode,
                         const std::function<void(const std::string&)>& use) {
  std::string arguments;
  append_le(arguments, mode, 8);
  const std::string handle = ask(AfcFrame::kOpen, path, arguments + terminated(path));
  if (handle.size() != 8) bad_data(say("a damaged file handle"));
  try {
    use(handle);
  } catch (const LinkError& error) {
    if (error.is(kFileRefused)) ask(AfcFrame::kClose, path, handle);
    throw;
  }
  ask(AfcFrame::kClose, path, handle);
}

std::vector<std::string> AppFiles::list(const std::string& folder) {
  std::vector<std::string> names = split_afc_strings(ask(AfcFrame::kList, folder, terminated(folder)));
  std::erase_if(names, [](const std::string& name) { return name == "." || name == ".."; });
  std::sort(names.begin(), names.end());
  return names;
}

FileInfo AppFiles::info(const std::string& path) {
  const std::vector<std::string> fields = split_afc_strings(ask(AfcFrame::kFileInfo, path, terminated(path)));
  return {number_field(fields, "st_size"), field(fields, "st_ifmt") == "S_IFDIR",
          static_cast<double>(number_field(fields, "st_mtime")) / 1e9};
}

std::string AppFiles::read(const std::string& path, std::size_t limit) {
  std::string content;
  with_file(path, kReadOnly, [&](std::string request) {
    append_le(request, kChunk, 8);
    for (std::string chunk; !(chunk = ask(AfcFrame::kRead, path, request)).empty(); content += chunk) {
      if (content.size() + chunk.size() <= limit) continue;
      throw LinkError(kFileRefused, say("{} on the phone has more than {} bytes", path, limit));
    }
  });
  return content;
}

void AppFiles::write(const std::string& path, std::string_view bytes) {
  with_file(path, kReplace, [&](const std::string& handle) {
    for (std::size_t at = 0; at < bytes.size(); at += kChunk) {
      ask(AfcFrame::kWrite, path, handle, bytes.substr(at, kChunk));
    }
  });
}

void AppFiles::rename(const std::string& from, const std::string& to) {
  ask(AfcFrame::kRename, from, terminated(from) + terminated(to));
}

void AppFiles::make_folder(const std::string& path) { ask(AfcFrame::kMakeFolder, path, terminated(path)); }

std::uint64_t AppFiles::free_bytes() {
  return number_field(split_afc_strings(ask(AfcFrame::kDeviceInfo, "/", {})), "FSFreeBytes");
}

}  // namespace frameowl::devices::ios
