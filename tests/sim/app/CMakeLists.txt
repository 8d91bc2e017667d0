frameowl_test(sim_app frameowl::sim_app)
