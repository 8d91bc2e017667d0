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
