frameowl_test(batch frameowl::sim_perfetto_writer frameowl::app)
add_dependencies(batch_test frameowl)
