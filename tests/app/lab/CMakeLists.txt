frameowl_test(lab frameowl::app frameowl::sim_lab)
add_dependencies(lab_test frameowl frameowl-sim)
