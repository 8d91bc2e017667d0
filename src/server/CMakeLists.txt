frameowl_library(server frameowl::app)
frameowl_embed(server frameowl::server::api_files ${PROJECT_SOURCE_DIR}/docs/*.yaml)
