chuhe_tests(review SOURCES review_test.cpp saved_review_test.cpp ../../end_to_end/annotate_test.cpp
  USES Chuhe::client Chuhe::record_samples Chuhe::review)
add_dependencies(review_tests chuhe xqftools)

chuhe_program(chuhe-review-accuracy SOURCES ../../benchmarks/review_accuracy.cpp USES Chuhe::client Chuhe::review Chuhe::cli)
