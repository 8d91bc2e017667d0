if(FRAMEOWL_STATIC)
  target_sources(frameowl PRIVATE cmake/arc4random.c)
  target_sources(frameowl-sim PRIVATE cmake/arc4random.c)
endif()

# What an installation holds, and its archives. A wheel takes the components `programs` and `notices`.
install(TARGETS frameowl frameowl-sim COMPONENT programs)
install(FILES LICENSE THIRD_PARTY.md DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT notices)
install(FILES README.md README.zh.md CHANGELOG.md ARCHITECTURE.md CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR})

# The program describes itself.
if(NOT CMAKE_CROSSCOMPILING)
  set(generated ${PROJECT_BINARY_DIR}/generated)
  install(CODE "
    file(MAKE_DIRECTORY \"${generated}\")
    execute_process(COMMAND \"$<TARGET_FILE:frameowl>\" manual --man OUTPUT_FILE \"${generated}/frameowl.1\"
                    COMMAND_ERROR_IS_FATAL ANY)
    execute_process(COMMAND \"$<TARGET_FILE:frameowl>\" completion bash OUTPUT_FILE \"${generated}/frameowl\"
                    COMMAND_ERROR_IS_FATAL ANY)
  ")
  install(FILES ${generated}/frameowl.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${generated}/frameowl DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(WIN32)
  frameowl_notice(mingw-w64 /usr/share/doc/mingw-w64-common/copyright)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR TGZ DEB)
endif()
string(TOLOWER ${PROJECT_NAME}-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_OUTPUT_FILE_PREFIX ${PROJECT_SOURCE_DIR}/build/dist)
set(CPACK_PACKAGE_CONTACT "The Frameowl project")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "adb, curl, procps, usbmuxd, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
