chuhe_tests(xqftools_search SOURCES commands_test.cpp)
add_dependencies(xqftools_search_tests xqftools bookmaker)

chuhe_program(chuhe-collection-games SOURCES ../../benchmarks/collection_games.cpp USES Chuhe::book Chuhe::default_book)
