add_test(NAME python COMMAND ${PROJECT_SOURCE_DIR}/tools/python test $<TARGET_FILE:frameowl>)
set_tests_properties(python PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)
