add_executable(report_fixture report_fixture.cpp)
target_link_libraries(report_fixture PRIVATE frameowl::output)
add_executable(recording_fixture recording_fixture.cpp)
target_link_libraries(recording_fixture PRIVATE frameowl::recording)

# The browser tests themselves are in web/tests.
add_test(NAME web COMMAND ${PROJECT_SOURCE_DIR}/tools/web test)
set_tests_properties(web PROPERTIES ENVIRONMENT FRAMEOWL_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 900)
