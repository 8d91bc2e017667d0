frameowl_test(phones frameowl::phones frameowl::phone_views frameowl::sim_ios)
add_dependencies(phones_test frameowl)
