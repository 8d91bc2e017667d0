frameowl_test(formulas frameowl::base)
