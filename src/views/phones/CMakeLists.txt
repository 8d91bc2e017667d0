frameowl_library(phone_views frameowl::json)
