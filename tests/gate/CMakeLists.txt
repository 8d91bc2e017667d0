frameowl_test(verdicts frameowl::gate)
