frameowl_test(formats frameowl::sim_perfetto_writer ${CMAKE_DL_LIBS})

# Two builds of one library, and a stripped copy of the first, as a phone would have it.
if(NOT APPLE)
  foreach(build 1 2)
    add_library(game_${build} MODULE library/game.cpp)
    target_compile_options(game_${build} PRIVATE -g -O2 -fno-sanitize=all -fno-optimize-sibling-calls)
    target_link_options(game_${build} PRIVATE -fno-sanitize=all -Wl,--build-id=0xf00dfeed0000000${build})
    set_target_properties(
      game_${build} PROPERTIES OUTPUT_NAME game UNITY_BUILD OFF LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/game/${build}
    )
    add_dependencies(formats_test game_${build})
  endforeach()
  add_custom_command(
    TARGET game_1 POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/game/0-stripped
    COMMAND ${CMAKE_STRIP} -o ${PROJECT_BINARY_DIR}/game/0-stripped/libgame.so $<TARGET_FILE:game_1>
  )
endif()

# An iPhone app with its dSYM, and another build of it.
find_program(FRAMEOWL_CLANG NAMES clang-19 clang)
find_program(FRAMEOWL_LD64 NAMES ld64.lld-19 ld64.lld)
find_program(FRAMEOWL_DSYMUTIL dsymutil)
if(FRAMEOWL_CLANG AND FRAMEOWL_LD64 AND FRAMEOWL_DSYMUTIL)
  foreach(level 0 1)
    set(app ${PROJECT_BINARY_DIR}/iphone_app/${level}/Owl)
    add_custom_command(
      OUTPUT ${app}
      COMMAND ${FRAMEOWL_CLANG} --target=arm64-apple-ios17.0 -ffreestanding -g -O${level} -c
              ${CMAKE_CURRENT_SOURCE_DIR}/library/feed.c -o ${app}.o
      COMMAND ${FRAMEOWL_LD64} -arch arm64 -platform_version ios 17.0 17.0 -o ${app} ${app}.o
      COMMAND ${FRAMEOWL_DSYMUTIL} ${app} -o ${app}.app.dSYM
      DEPENDS library/feed.c
    )
    file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/iphone_app/${level})
    add_custom_target(iphone_app_${level} DEPENDS ${app})
    add_dependencies(formats_test iphone_app_${level})
  endforeach()
endif()
