#include "base/unpack.h"

#include <archive.h>
#include <archive_entry.h>
#include <gmock/gmock.h>
#include <rapidcheck/gtest.h>

#include <random>

#include "base/error.h"

namespace frameowl {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string pack(const char* format, const char* filter, const Files& files, const char* options = "") {
  std::string packed(std::size_t{1} << 20, '\0');
  std::size_t size = 0;
  archive* const writer = archive_write_new();
  archive_write_set_format_by_name(writer, format);
  if (filter != nullptr) archive_write_add_filter_by_name(writer, filter);
  archive_write_set_options(writer, options);
  archive_write_set_bytes_in_last_block(writer, 1);
  archive_write_open_memory(writer, packed.data(), packed.size(), &size);
  for (const auto& [name, bytes] : files) {
    archive_entry* const entry = archive_entry_new();
    archive_entry_set_pathname(entry, name.c_str());
    archive_entry_set_filetype(entry, name.ends_with('/') ? AE_IFDIR : AE_IFREG);
    archive_entry_set_size(entry, static_cast<la_int64_t>(bytes.size()));
    archive_write_header(writer, entry);
    archive_write_data(writer, bytes.data(), bytes.size());
    archive_entry_free(entry);
  }
  archive_write_free(writer);
  return packed.substr(0, size);
}

std::string gzip(const std::string& bytes) { return pack("raw", "gzip", {{"file", bytes}}); }
std::string unpacked(const std::string& bytes) { return unpack(open_memory(bytes))->read_all(SIZE_MAX); }

std::string noise(std::size_t size) {
  std::mt19937 random(1);
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>('a' + random() % 16);
  return bytes;
}

void expect_refusal(const std::string& bytes, const std::string& cause) {
  EXPECT_THAT([&] { unpacked(bytes); }, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
}

TEST(Unpack, GivesTheOneFileInside) {
  const std::string text = noise(1000);
  EXPECT_EQ(unpacked(text), text);
  EXPECT_EQ(unpacked(gzip(text)), text);
  EXPECT_EQ(unpacked(gzip(text) + gzip("more")), text + "more");
  EXPECT_EQ(unpacked(pack("raw", "zstd", {{"file", text}})), text);
  EXPECT_EQ(unpacked(pack("ustar", "gzip", {{"file", text}})), text);
  EXPECT_EQ(unpacked(pack("zip", nullptr, {{"__MACOSX/._file", "fork"}, {"file", gzip(text)}})), text);
}

struct Kind {
  const char* format;
  const char* filter = nullptr;
  const char* options = "";
};

constexpr Kind kKinds[] = {{"zip"},
                           {"zip", nullptr, "compression=store"},
                           {"zip", nullptr, "zip64"},
                           {"zip", nullptr, "zip64,compression=store"},
                           {"pax"},
                           {"gnutar"},
                           {"gnutar", "zstd"},
                           {"pax", "gzip"}};

RC_GTEST_PROP(Unpack, GivesWhatLibarchivePackedOrItsStart, (const std::string& bytes)) {
  const Kind kind = kKinds[*rc::gen::inRange<std::size_t>(0, std::size(kKinds))];
  const std::string folder = std::string(*rc::gen::element(3, 150), 'd') + '/';
  const std::string text = "text PK\x07\x08" + bytes + noise(*rc::gen::element(0, 500, 150'000));
  const std::string packed =
      pack(kind.format, kind.filter,
           {{folder, ""}, {folder + "._a", "fork"}, {folder + "a", text}, {".DS_Store", "x"}}, kind.options);
  const auto whole = unpack(open_memory(packed));
  RC_ASSERT(whole->read_all(SIZE_MAX) == text);
  RC_ASSERT(!whole->was_cut());

  const std::size_t kept = *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, packed.size()));
  const auto cut = unpack(open_memory(std::string_view(packed).substr(0, kept)));
  const std::string start = cut->read_all(SIZE_MAX);
  // Too little of it is not known for an archive, and the start of a trailer is not known for one.
  if (start.size() < 262) return;
  RC_ASSERT(start == text || cut->was_cut());
  RC_ASSERT(text.starts_with(start.substr(0, start.size() - 16)));
}

TEST(Unpack, GivesTheStartOfACutArchiveAndSaysSo) {
  const std::string text = noise(400'000);
  for (const std::string& packed : {gzip(text), pack("zip", nullptr, {{"file", text}})}) {
    const auto source = unpack(open_memory(std::string_view(packed).substr(0, packed.size() * 3 / 4)));
    const std::string start = source->read_all(SIZE_MAX);
    EXPECT_TRUE(source->was_cut());
    EXPECT_GT(start.size(), text.size() / 2);
    EXPECT_TRUE(text.starts_with(start));
  }
}

TEST(Unpack, RefusesADamagedArchive) {
  const std::string text = noise(400'000);
  for (std::string packed : {gzip(text), pack("zip", nullptr, {{"file", text}}),
                             pack("zip", nullptr, {{"file", text}}, "compression=store")}) {
    packed[packed.size() / 2] ^= 0x10;
    expect_refusal(packed, "cannot be unpacked");
  }
}

TEST(Unpack, RefusesWhatIsAmbiguousOrPastALimit) {
  expect_refusal(pack("zip", nullptr, {{"a", "1"}, {"b", "2"}}), "several files");
  expect_refusal(pack("pax", nullptr, {{"a", "1"}, {"b", "2"}}), "several files");
  std::string bzip2 = pack("zip", nullptr, {{"a", "1"}});
  bzip2[8] = 12;
  expect_refusal(bzip2, "not Deflate");
  const std::string bomb(kUnpackRatioAppliesFrom * 2, 'a');
  expect_refusal(gzip(bomb), "more than the limit");
  expect_refusal(pack("zip", nullptr, {{"file", bomb}}), "more than the limit");
  std::string nested = "text";
  for (int depth = 0; depth <= kMaxArchiveNesting; ++depth) nested = pack("zip", nullptr, {{"file", nested}});
  expect_refusal(nested, "nested");
}

}  // namespace
}  // namespace frameowl
