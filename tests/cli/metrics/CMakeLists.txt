frameowl_test(metrics_command frameowl::live)
add_dependencies(metrics_command_test frameowl)
