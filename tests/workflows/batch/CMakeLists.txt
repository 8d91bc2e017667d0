frameowl_test(batch frameowl::library)
add_dependencies(batch_test frameowl)
