frameowl_test(batch frameowl::app)
add_dependencies(batch_test frameowl)
