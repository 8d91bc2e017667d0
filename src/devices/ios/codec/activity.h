#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The activity trace: the system's log and its signposts, as 16-bit words for a stack machine that builds the
// rows of a few tables.
namespace frameowl::devices::ios {

constexpr std::size_t kMaxActivityText = 4096;

struct ActivityRow {
  bool is_signpost = false;
  // On the continuous clock. A signpost may name another time than the one at which it was written.
  std::uint64_t ticks = 0;
  // It is one event that names both its beginning and its end, which is `ticks`; else 0.
  std::uint64_t began = 0;
  std::int64_t pid = 0;
  std::uint64_t thread = 0;
  // Of a signpost "Begin", "End" or "Event"; of a line of the log its level, such as "Error".
  std::string type;
  std::string subsystem;
  std::string category;
  // Of a signpost only.
  std::string name;
  std::uint64_t identifier = 0;
  bool is_of_thread = false;
  // Of a line of the log only. It is cut at kMaxActivityText.
  std::string message;

  bool operator==(const ActivityRow&) const = default;
};

class ActivityDecoder {
 public:
  // Takes the stream cut anywhere, and gives the rows that these bytes complete. After it has thrown, the
  // rest of the stream cannot be read.
  std::vector<ActivityRow> feed(std::string_view bytes);

  // A string of bytes, or a list. Null stands for no value.
  struct Item {
    std::string bytes;
    std::vector<std::shared_ptr<const Item>> parts;
    int depth = 0;
    // Of it and all its parts, at most.
    std::size_t size = 1;
  };

 private:
  using Items = std::vector<std::shared_ptr<const Item>>;
  struct Table {
    std::string name;
    std::vector<std::string> columns;
  };

  void run(std::uint16_t word, std::vector<ActivityRow>& rows);
  void add_bits(std::uint16_t word);
  void push(std::shared_ptr<const Item> item);
  Items pop(std::size_t count);
  void copy(std::size_t distance);
  void group(std::size_t count);
  void define_table();
  void end_row(std::size_t table, std::vector<ActivityRow>& rows);

  Items stack_;
  std::size_t stack_size_ = 0;
  std::vector<Table> tables_;
  // The string that is being pushed, and its bits that fill no byte yet.
  std::string bytes_;
  std::uint32_t bits_ = 0;
  int bit_count_ = 0;
  // The first byte of a word that was cut, or -1.
  int low_byte_ = -1;
};

}  // namespace frameowl::devices::ios
