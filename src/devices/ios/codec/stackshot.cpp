#include "devices/ios/codec/stackshot.h"

#include "devices/wire/bytes.h"

namespace frameowl::devices::ios {
namespace {

class StackshotReader {
 public:
  static constexpr std::uint32_t kBegin = 0x59A25807;

  Stackshot read(std::string_view bytes) && {
    FieldReader items(bytes, say("a stackshot"));
    for (std::uint32_t type = items.u32(); type != kEnd; type = items.u32()) {
      const std::uint32_t size = items.u32();
      const std::uint64_t flags = items.u64();
      const std::string_view body = items.take(size);
      if ((type & ~0xFU) != kArray) {
        read_item(type, body);
        continue;
      }
      // The type's last four bits count the padding.
      const std::size_t count = flags & UINT32_MAX;
      const std::size_t each = count == 0 || size < (type & 0xF) ? 0 : (size - (type & 0xF)) / count;
      for (std::size_t i = 0; i < count && each >= 8; ++i)
        read_element(flags >> 32, body.substr(i * each, each));
    }
    return std::move(shot_);
  }

 private:
  enum : std::uint32_t {
    kOpen = 0x13,
    kClose = 0x14,
    kArray = 0x20,
    kImage = 0x31,
    kTaskContainer = 0x903,
    kThreadContainer = 0x904,
    kTask = 0x905,
    kThread = 0x906,
    kSharedCache = 0x908,
    kThreadName = 0x909,
    kUserFrame = 0x90D,
    kUserReturnAddress = 0x916,
    kWait = 0x91D,
    kListedSharedCache = 0x943,
    kEnd = 0xF19158ED,
  };
  static constexpr std::uint64_t kIsMainThread = 0x2000;
  static constexpr std::size_t kMaxContainers = 1 << 17;

  static std::string_view field(std::string_view body, std::size_t at, std::size_t size) {
    if (body.size() < at + size) bad_data(say("{} that is cut short", say("a stackshot")));
    return body.substr(at, size);
  }
  static std::uint64_t number(std::string_view body, std::size_t at) { return load_le(field(body, at, 8)); }

  Stackshot::Task* task() {
    return !open_.empty() && open_[0] == kTaskContainer ? &shot_.tasks.back() : nullptr;
  }
  Stackshot::Thread* thread() {
    return task() != nullptr && open_.size() > 1 && open_[1] == kThreadContainer ? &task()->threads.back()
                                                                                 : nullptr;
  }

  void open(std::uint32_t kind) {
    check_nesting(static_cast<int>(open_.size()) + 1);
    if (++containers_ > kMaxContainers) bad_data(say("a stackshot of more than {} threads", kMaxContainers));
    if (open_.empty() && kind == kTaskContainer) shot_.tasks.emplace_back();
    if (open_.size() == 1 && task() != nullptr && kind == kThreadContainer) task()->threads.emplace_back();
    open_.push_back(kind);
  }

  // The slide, the UUID, and where it lies: newer systems give that again, and more reliably.
  void read_shared_cache(std::string_view body) {
    const std::uint64_t first_mapping = body.size() >= 40 ? number(body, 32) : 0;
    const std::uint64_t base = first_mapping != 0 || body.size() < 32 ? first_mapping : number(body, 24);
    std::optional<kdebug::Image>& cache = task() != nullptr ? task()->shared_cache : shot_.shared_cache;
    if (!cache) cache = kdebug::image_at(base, field(body, 8, 16));
  }

  void read_item(std::uint32_t type, std::string_view body) {
    if (type == kOpen) return open(load_le(field(body, 0, 4)));
    if (type == kClose && !open_.empty()) return open_.pop_back();
    if (type == kSharedCache || type == kListedSharedCache) return read_shared_cache(body);
    if (type == kTask && task() != nullptr) {
      task()->pid = static_cast<std::int32_t>(load_le(field(body, 84, 4)));
      task()->name = up_to_nul(field(body, 88, 32));
    } else if (type == kThread && thread() != nullptr) {
      thread()->id = number(body, 0);
      thread()->is_main = (number(body, 64) & kIsMainThread) != 0;
    } else if (type == kThreadName && thread() != nullptr) {
      thread()->name = up_to_nul(body.substr(0, 64));
    }
  }

  void read_element(std::uint64_t type, std::string_view body) {
    if (task() == nullptr) return;
    if (type == kImage) task()->images.push_back(kdebug::image_at(number(body, 0), field(body, 8, 16)));
    if (type == kWait)
      task()->waits.push_back(
          {number(body, 0), number(body, 8), static_cast<int>(load_le(field(body, 24, 1)))});
    if ((type == kUserFrame || type == kUserReturnAddress) && thread() != nullptr)
      thread()->stack.push_back(number(body, 0));
  }

  Stackshot shot_;
  std::vector<std::uint32_t> open_;
  std::size_t containers_ = 0;
};

}  // namespace

bool is_stackshot(std::string_view bytes) { return load_le(bytes.substr(0, 4)) == StackshotReader::kBegin; }

Stackshot read_stackshot(std::string_view bytes) {
  check_length(bytes.size(), kMaxStackshot, say("a stackshot"));
  return StackshotReader().read(bytes);
}

}  // namespace frameowl::devices::ios
