frameowl_test(verdicts frameowl::compare)
