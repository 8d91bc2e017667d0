foreach(client libimobiledevice go-ios appium)
  add_test(NAME ios_peer_${client} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check $<TARGET_FILE:frameowl-sim> ${client})
  set_tests_properties(ios_peer_${client} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900 RESOURCE_LOCK ios_peers)
endforeach()
