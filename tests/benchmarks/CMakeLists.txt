find_package(benchmark REQUIRED)

chuhe_program(chuhe-benchmarks SOURCES engine_benchmarks.cpp USES Chuhe::search Chuhe::test_support benchmark::benchmark)
