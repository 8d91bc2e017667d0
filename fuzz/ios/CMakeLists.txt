foreach(name ios_archive ios_dtx ios_frames ios_kdebug ios_xpc)
  frameowl_fuzzer(${name} frameowl::devices)
endforeach()
