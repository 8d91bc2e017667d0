#include <gtest/gtest.h>

#include <filesystem>
#include <numeric>
#include <thread>

#include "os/column.h"
#include "os/output_file.h"
#include "os/program.h"
#include "os/temporary_folder.h"
#include "os/window_source.h"

namespace frameowl {
namespace {

TEST(Column, KeepsItsItemsAtEverySizeAfterItsThreadHasEnded) {
  std::vector<Column<std::size_t>> columns;
  std::thread([&] {
    // Enough to fill more than one region, and one that has pages of its own.
    for (const std::size_t size : {1, 1000, 900'000, 900'000, 900'000, 900'000, 900'000, 1'100'000, 3})
      columns.emplace_back(size, columns.size());
  }).join();
  columns[1] = Column<std::size_t>(5, 1);
  for (std::size_t i = 0; i < columns.size(); ++i) {
    EXPECT_EQ(columns[i].front(), i);
    EXPECT_EQ(columns[i].back(), i);
  }
}

#if __has_feature(address_sanitizer)
TEST(ColumnDeathTest, AnOverrunIsSeenBySanitizers) {
  const Column<std::int64_t> column(8);
  const Column<std::int64_t> next(8);
  EXPECT_DEATH(std::exit(*column.end()), "use-after-poison");
}
#endif

TEST(Windows, MappedAndCopiedOnesShowTheSameBytes) {
  const TemporaryFolder folder;
  std::string bytes(20'000, '\0');
  std::iota(bytes.begin(), bytes.end(), std::uint8_t{1});
  write_output(folder.path("file"), bytes);
  const std::unique_ptr<ByteSource> memory = open_memory(bytes);
  for (const auto& source : {map_windows(folder.path("file")), copy_windows(*memory)}) {
    Window first;
    Window second;
    const std::string_view start = source->next(5000, first);
    source->put_back(start.substr(4900));
    EXPECT_EQ(source->next(30'000, second), bytes.substr(4900));
    EXPECT_EQ(start, bytes.substr(0, 5000));
    EXPECT_EQ(source->next(10, first), "");
  }
}

TEST(WindowsDeathTest, AFileThatShrinksWhileItIsMappedEndsTheProgramWithAMessage) {
  const TemporaryFolder folder;
  write_output(folder.path("file"), std::string(20'000, 'x'));
  Window window;
  const std::string_view bytes = map_windows(folder.path("file"))->next(20'000, window);
  std::filesystem::resize_file(folder.path("file"), 0);
  report_file_faults("a file was shortened");
  EXPECT_EXIT(std::exit(bytes.back()), testing::ExitedWithCode(2), "shortened");
}

}  // namespace
}  // namespace frameowl
