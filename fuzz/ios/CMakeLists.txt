foreach(name ios_activity ios_archive ios_dtx ios_frames ios_jetsam ios_kdebug ios_kernel_file ios_kernel_run ios_stackshot ios_xpc)
  frameowl_fuzzer(${name} frameowl::devices)
endforeach()
