#include <gmock/gmock.h>
#include <plist/plist.h>

#include <cstdlib>

#include "base/unpack.h"
#include "devices/ios/codec/dtx.h"
#include "devices/ios/codec/plist.h"
#include "devices/ios/trace/trace_window.h"
#include "import/kdebug/reader.h"
#include "tests/support/files.h"

// A real phone's kernel trace, and real stackshots beside Apple's own decoding of them.
namespace frameowl::devices::ios {
namespace {

std::string real_bytes(const std::string& name) {
  return test::read_file(test::shared_path("captures/ios/" + name));
}

// The whole is larger than anything that a phone may send, so it is read in parts.
class ApplesDecoding {
 public:
  explicit ApplesDecoding(const std::string& text) {
    text.starts_with("bplist") ? plist_from_bin(text.data(), text.size(), &root_)
                               : plist_from_xml(text.data(), text.size(), &root_);
  }
  ApplesDecoding(const ApplesDecoding&) = delete;
  ~ApplesDecoding() { plist_free(root_); }

  RawValue part(const std::vector<std::string>& path) const {
    plist_t node = plist_dict_get_item(root_, "kcdata_stackshot");
    for (const std::string& key : path) node = plist_dict_get_item(node, key.c_str());
    char* xml = nullptr;
    std::uint32_t size = 0;
    plist_to_xml(node, &xml, &size);
    const std::unique_ptr<char, void (*)(void*)> owner(xml, std::free);
    return read_plist(std::string_view(xml, size));
  }

 private:
  plist_t root_ = nullptr;
};

std::uint64_t unsigned_in(const RawValue& value) {
  return static_cast<std::uint64_t>(value.integer().value());
}

kdebug::Image apples_image(const RawValue& base, const RawValue& uuid) {
  std::string bytes;
  for (const RawValue& byte : uuid.items()) bytes.push_back(static_cast<char>(unsigned_in(byte)));
  return kdebug::image_at(unsigned_in(base), bytes);
}

void expect_thread(const Stackshot::Thread& thread, const RawValue& apples) {
  EXPECT_EQ(thread.id, unsigned_in(apples["thread_snapshot"]["ths_thread_id"]));
  EXPECT_EQ(thread.is_main, (unsigned_in(apples["thread_snapshot"]["ths_ss_flags"]) & 0x2000) != 0);
  EXPECT_EQ(thread.name, apples["pth_name"].text());
  ASSERT_EQ(thread.stack.size(), apples["user_stack_frames"].items().size());
  for (std::size_t i = 0; i < thread.stack.size(); ++i)
    EXPECT_EQ(thread.stack[i], unsigned_in(apples["user_stack_frames"].at(i)["lr"]));
}

void expect_task(const Stackshot::Task& task, const RawValue& apples) {
  EXPECT_EQ(task.name, apples["task_snapshot"]["ts_p_comm"].text());
  ASSERT_EQ(task.threads.size(), apples["thread_snapshots"].items().size());
  for (const Stackshot::Thread& thread : task.threads)
    expect_thread(thread, apples["thread_snapshots"][std::to_string(thread.id)]);
  ASSERT_EQ(task.images.size(), apples["dyld_load_info"].items().size());
  for (std::size_t i = 0; i < task.images.size(); ++i) {
    const RawValue& image = apples["dyld_load_info"].at(i);
    EXPECT_EQ(task.images[i], apples_image(image["imageLoadAddress"], image["imageUUID"]));
  }
  ASSERT_EQ(task.waits.size(), apples["thread_waitinfo"].items().size());
  for (std::size_t i = 0; i < task.waits.size(); ++i) {
    const RawValue& wait = apples["thread_waitinfo"].at(i);
    EXPECT_THAT(task.waits[i], testing::FieldsAre(unsigned_in(wait["owner"]), unsigned_in(wait["waiter"]),
                                                  wait["wait_type"].integer().value()));
  }
}

TEST(RealStackshots, AreReadAsAppleReadsThem) {
  SKIP_WITHOUT_SHARED();
  const std::tuple<std::string, std::size_t, std::size_t> kinds[] = {
      {"with-asyncinfo", 301, 1289}, {"with-waitinfo", 1, 3}, {"sample-turnstileinfo", 1, 1}};
  for (const auto& [kind, tasks, threads] : kinds) {
    const Stackshot shot = read_stackshot(real_bytes("stackshot/stackshot-" + kind + ".kcdata"));
    const std::string packed = real_bytes("stackshot/stackshot-" + kind + ".plist.gz");
    const ApplesDecoding apples(unpack(open_memory(packed))->read_all(64 << 20));
    ASSERT_EQ(shot.tasks.size(), tasks);
    std::size_t all_threads = 0;
    std::size_t frames = 0;
    for (const Stackshot::Task& task : shot.tasks) {
      SCOPED_TRACE(task.name);
      expect_task(task, apples.part({"task_snapshots", std::to_string(task.pid)}));
      all_threads += task.threads.size();
      for (const Stackshot::Thread& thread : task.threads) frames += thread.stack.size();
    }
    EXPECT_EQ(all_threads, threads);
    EXPECT_TRUE(tasks == 1 || frames == 2437) << frames;
    const RawValue cache = apples.part({"shared_cache_dyld_load_info"});
    EXPECT_EQ(shot.shared_cache, apples_image(cache["imageSlidBaseAddress"], cache["imageUUID"]));
  }
}

kdebug::Capture real_capture_of(std::int64_t pid) {
  DtxDecoder messages;
  messages.feed(real_bytes("dtx/kdebug-lz4.bin"));
  KdebugDecoder decoder;
  const std::vector<kdebug::Record> records = decoder.feed(messages.next()->payload);
  const std::vector<KdebugDecoder::ListedThread> threads = decoder.take_threads();
  EXPECT_EQ(threads.size(), 980U);
  TraceWindow window({.app_id = "app", .pid = pid, .timebase = {125, 3}});
  window.add(threads);
  window.add(records, kMaxTime);
  // It has no scheduling, by which a window knows its time.
  TraceWindow::Part part = window.cut(0, kMaxTime / 16);
  part.capture.span.start = 0;
  return std::move(part).joined();
}

TEST(RealKernelTrace, HasThreeStacksOfTenFrames) {
  SKIP_WITHOUT_SHARED();
  const frameowl::Run run = kdebug::run_of(real_capture_of(311));
  ASSERT_EQ(run.profile.samples.size(), 3U);
  for (const StackSample& sample : run.profile.samples) {
    EXPECT_EQ(run.threads[sample.thread].tid, 0x2581);
    EXPECT_EQ(run.processes[run.threads[sample.thread].process].pid, 311);
    EXPECT_EQ(run.profile.stacks[sample.stack].address, 0x1b8b1fb20U);
    int depth = 0;
    for (StackId id = sample.stack; id != kNone; id = run.profile.stacks[id].caller) ++depth;
    EXPECT_EQ(depth, 10);
  }
}

TEST(RealKernelTrace, NamesANewProcessWithItsThreadsAndImages) {
  SKIP_WITHOUT_SHARED();
  const kdebug::Capture capture = real_capture_of(312);
  EXPECT_EQ(capture.process_names.at(312), "sysmond");
  EXPECT_EQ(capture.process_names.at(311), "tailspind");
  EXPECT_EQ(capture.threads.at(0x258c).name, "com.apple.fseventsd.client.85");
  EXPECT_EQ(capture.shared_cache, (kdebug::Image{0x18c8f0000, "8d32affa6a8739459371110785ddb3b5"}));
  EXPECT_THAT(capture.images,
              testing::Contains(kdebug::Image{0x102850000, "7f6fe8c422493443b8b9b6010734d4af"}));
}

}  // namespace
}  // namespace frameowl::devices::ios
