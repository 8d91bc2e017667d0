frameowl_test(
  server frameowl::android_test_support frameowl::runs_test_support frameowl::server frameowl::sim_ios
)
add_dependencies(server_test frameowl frameowl-sim)
