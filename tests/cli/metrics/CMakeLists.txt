frameowl_test(metrics_command frameowl::metrics)
add_dependencies(metrics_command_test frameowl)
