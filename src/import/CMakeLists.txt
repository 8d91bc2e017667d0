frameowl_library(import frameowl::recording third::pugixml third::deflate third::zstd)

# The catalog's table of formats is the only list of their readers.
set(formats ${PROJECT_SOURCE_DIR}/src/catalog/data/formats.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${formats})
file(STRINGS ${formats} readers REGEX "^reader = k[A-Za-z]+$")
list(TRANSFORM readers REPLACE "reader = " "")
list(JOIN readers ", " reader_names)
list(JOIN readers ", &" reader_addresses)
configure_file(format_readers.cpp.in format_readers.cpp @ONLY)
target_sources(frameowl_import PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/format_readers.cpp)
