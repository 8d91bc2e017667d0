#include "devices/wire/bytes.h"
#include "sim/ios/instruments/kernel_stream.h"
#include "sim/ios/workload.h"

namespace frameowl::sim {
namespace {

std::string fixed_field(std::string_view text, std::size_t size) {
  std::string field(text);
  field.resize(size);
  return field;
}

std::string number_field(std::uint64_t number, int size = 8) {
  std::string field;
  devices::append_le(field, number, size);
  return field;
}

// Bodies are padded to 16 bytes. An array counts that padding in its type, and any other item in its flags.
std::string kcdata_item(std::uint32_t type, std::uint64_t flags, const std::string& body = {}) {
  const std::size_t padding = (16 - body.size() % 16) % 16;
  return number_field(type == 0x20 ? type + padding : type, 4) + number_field(body.size() + padding, 4) +
         number_field(type == 0x20 || flags != 0 ? flags : padding) +
         fixed_field(body, body.size() + padding);
}

std::string kcdata_container(std::uint32_t kind, std::uint64_t id, const std::string& items) {
  return kcdata_item(0x13, id, number_field(kind, 4)) + items + kcdata_item(0x14, id);
}

std::vector<workload::Identity> threads_now(Iphone& phone) {
  const Phase now = phone.app().at(phone.now());
  std::vector<workload::Identity> threads;
  for (const workload::Role role : workload::kRoles) {
    const workload::Identity thread = workload::identity_of(role, now.pid);
    if (thread.pid != now.pid || now.app_alive()) threads.push_back(thread);
  }
  return threads;
}

}  // namespace

std::string stackshot_of(Iphone& phone) {
  std::map<int, std::string> tasks;
  for (const workload::Identity& thread : threads_now(phone)) {
    std::string& task = tasks[thread.pid];
    if (task.empty())
      task = kcdata_item(0x905, 0,
                         fixed_field(number_field(thread.pid), 84) + number_field(thread.pid, 4) +
                             fixed_field(thread.process, 32));
    std::string items = kcdata_item(
        0x906, 0,
        fixed_field(
            fixed_field(number_field(thread.tid), 64) + number_field(thread.name.empty() ? 0x2001 : 1), 128));
    if (!thread.name.empty()) items += kcdata_item(0x909, 0, fixed_field(thread.name, 64));
    task += kcdata_container(0x904, thread.tid, items);
    if (thread.process == kAppName && thread.name.empty())
      task += kcdata_item(0x20, std::uint64_t{0x31} << 32 | 1,
                          number_field(workload::kProgramBase) + std::string(workload::kProgramUuid));
  }
  const std::string base = number_field(workload::kSharedCacheBase);
  std::string bytes = kcdata_item(0x59A25807, 0);
  bytes += kcdata_item(0x908, 0,
                       number_field(workload::kSharedCacheBase - 0x180000000) +
                           std::string(workload::kSharedCacheUuid) + base + base);
  for (const auto& [pid, items] : tasks) bytes += kcdata_container(0x903, pid, items);
  return bytes + kcdata_item(0xF19158ED, 0);
}

std::string kernel_header_of(Iphone& phone) {
  std::vector<workload::Identity> threads = threads_now(phone);
  threads.reserve(threads.size() + kCores);
  for (std::uint64_t cpu = 0; cpu < kCores; ++cpu) threads.push_back({100 + cpu, 1, "kernel_task"});
  std::string bytes = fixed_field(number_field(0x55AA0200, 4) + number_field(threads.size(), 4), 20);
  bytes += number_field(1, 4);  // Records are of 64 bits.
  bytes += number_field(kSecond * kTickDenominator / kTickNumerator);
  bytes.resize(288);
  for (const workload::Identity& thread : threads) {
    bytes += number_field(thread.tid);
    bytes += number_field(thread.pid, 4);
    bytes += fixed_field(thread.process, 20);
  }
  return fixed_field(bytes, kPageSize);
}

}  // namespace frameowl::sim
