frameowl_test(batch)
add_dependencies(batch_test frameowl)
