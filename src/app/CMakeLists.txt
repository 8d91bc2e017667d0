frameowl_library(app frameowl::capture_config frameowl::devices frameowl::fixture frameowl::live frameowl::output frameowl::query third::toml)
