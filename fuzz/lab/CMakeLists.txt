frameowl_fuzzer(lab_documents frameowl::app)
