frameowl_test(html frameowl::html)
