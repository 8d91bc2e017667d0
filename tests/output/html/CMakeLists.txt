frameowl_test(html frameowl::output)
