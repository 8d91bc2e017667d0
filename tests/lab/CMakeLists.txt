frameowl_test(lab frameowl::lab_views frameowl::sim_lab)
add_dependencies(lab_test frameowl frameowl-sim)
