frameowl_test(config_workflows frameowl::app)
