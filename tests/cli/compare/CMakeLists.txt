frameowl_test(
  gates frameowl::analysis_test_support frameowl::output frameowl::app
  frameowl::runs_test_support frameowl::sim_ios
)
add_dependencies(gates_test frameowl)
