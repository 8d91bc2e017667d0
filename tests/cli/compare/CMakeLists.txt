frameowl_test(
  gates frameowl::analysis_test_support frameowl::output frameowl::app
  frameowl::runs_test_support frameowl::sim_ios nlohmann_json::nlohmann_json
)
add_dependencies(gates_test frameowl)
