#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string>

#include "base/error.h"
#include "os/descriptor.h"

// What the rest of this folder asks of os/posix or os/windows. A failure sets errno on both.
namespace frameowl::host {

void close_file(int number);
// Other programs do not inherit it.
void keep_from_children(int number);

// macOS begins with room for 256 descriptors.
void allow_many_sockets();
// Before it connects.
void prepare_loopback_socket(int number);

// A name such as /dev/stdout or NUL, behind which there is no file to replace.
bool names_a_stream(const std::filesystem::path& path);
// Empties the file, or makes it.
std::FILE* open_for_writing(const std::string& path);
// Null where the system or the file system has no files without a name.
std::FILE* open_nameless(const std::filesystem::path& folder);
bool give_name(std::FILE* nameless, const std::string& path);
void set_permissions(std::FILE* file, std::filesystem::perms permissions);
// Even while the target is open.
bool replace_file(const std::string& draft, const std::string& target);
// Only this user can read it. Fails if the name is taken.
bool make_private_folder(const std::string& path);

// Points at the byte at `offset`. Null on failure.
std::shared_ptr<void> map_file(int number, std::uint64_t offset, std::size_t size);

// The end to read, and the end to write.
std::pair<Descriptor, Descriptor> open_pipe();

Error cannot_start(const std::string& program, int reason);

// From now on, each way of asking this program to end calls `handler`, which must be safe in a signal
// handler, and nothing else.
void on_interruption(void (*handler)());

bool is_terminal(std::FILE* stream);

enum class Keys { kNone, kPressed, kEnded };
// Takes what standard input has, and waits that long for it.
Keys take_keys(int milliseconds);
// Until the result is dropped, a terminal hands over each key at once and does not show it.
std::shared_ptr<void> take_single_keys();

}  // namespace frameowl::host
