add_executable(long_recording EXCLUDE_FROM_ALL long_recording.cpp)
target_link_libraries(long_recording PRIVATE frameowl::live frameowl::recording)
