#pragma once

#include "base/error.h"

namespace frameowl {

// Returns read(). Readers do not know their file's name, so this puts it before an Error's cause.
template <class Read>
auto naming_errors(const Message& name, const Read& read) {
  try {
    return read();
  } catch (const Error& error) {
    throw Error(error.kind(), say("{} {}", name, error.cause()), error.next_step());
  }
}

}  // namespace frameowl
