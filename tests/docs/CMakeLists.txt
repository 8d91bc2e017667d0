add_test(NAME docs COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE_DIR:frameowl>)
set_tests_properties(docs PROPERTIES TIMEOUT 900)
