frameowl_test(
  server frameowl::android_test_support frameowl::runs_test_support frameowl::server frameowl::sim_ios
  nlohmann_json::nlohmann_json
)
add_dependencies(server_test frameowl frameowl-sim)
