frameowl_test(
  gates frameowl::analysis_test_support frameowl::compare_views frameowl::compare_workflows
  frameowl::runs_test_support frameowl::sim_ios nlohmann_json::nlohmann_json
)
add_dependencies(gates_test frameowl)
