frameowl_fuzzer(lab_documents frameowl::lab)
