#pragma once

#include "sim/android/phone.h"

// Each part adds programs (Phone::add_program) and files (FileSystem::generate) to a phone that is being
// built. State that they share lives in a shared_ptr that they capture.
namespace frameowl::sim::android {

void install_text_tools(Phone& phone);
void install_file_tools(Phone& phone);
void install_system_tools(Phone& phone);
void install_packages(Phone& phone);
void install_dumpsys(Phone& phone);
void install_kernel_files(Phone& phone);
void install_process_tools(Phone& phone);
void install_perfetto(Phone& phone);

inline void install_parts(Phone& phone) {
  install_text_tools(phone);
  install_file_tools(phone);
  install_system_tools(phone);
  install_packages(phone);
  install_dumpsys(phone);
  install_kernel_files(phone);
  install_process_tools(phone);
  install_perfetto(phone);
}

}  // namespace frameowl::sim::android
