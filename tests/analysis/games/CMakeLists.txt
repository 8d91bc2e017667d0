frameowl_test(games frameowl::analysis_test_support frameowl::output frameowl::sim_traces)
add_dependencies(games_test frameowl)
