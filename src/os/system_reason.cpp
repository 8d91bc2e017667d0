#include "os/system_reason.h"

namespace frameowl {

Message system_reason(std::error_code failure) {
  using enum std::errc;
  switch (static_cast<std::errc>(failure.default_error_condition().value())) {
    case no_such_file_or_directory: return say("No such file or directory");
    case permission_denied: return say("Permission denied");
    case operation_not_permitted: return say("Operation not permitted");
    case is_a_directory: return say("Is a directory");
    case not_a_directory: return say("Not a directory");
    case file_exists: return say("File exists");
    case filename_too_long: return say("File name too long");
    case too_many_symbolic_link_levels: return say("Too many levels of symbolic links");
    case read_only_file_system: return say("Read-only file system");
    case no_space_on_device: return say("No space left on device");
    case file_too_large: return say("File too large");
    case too_many_files_open: return say("Too many open files");
    case io_error: return say("Input/output error");
    case not_enough_memory: return say("Cannot allocate memory");
    case broken_pipe: return say("Broken pipe");
    case connection_refused: return say("Connection refused");
    case connection_reset: return say("Connection reset by peer");
    case timed_out: return say("Connection timed out");
    case network_unreachable: return say("Network is unreachable");
    case host_unreachable: return say("No route to host");
    case address_in_use: return say("Address already in use");
    case device_or_resource_busy: return say("Another program is using it");
    default: return failure.message();
  }
}

}  // namespace frameowl
