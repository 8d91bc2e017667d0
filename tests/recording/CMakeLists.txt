frameowl_test(recording frameowl::recording)
