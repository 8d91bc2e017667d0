frameowl_fuzzer(perfetto frameowl::import frameowl::analysis)
add_executable(perfetto_seeds EXCLUDE_FROM_ALL perfetto_seeds.cpp)
target_link_libraries(perfetto_seeds PRIVATE frameowl::sim_traces)
add_dependencies(fuzzers perfetto_seeds)
