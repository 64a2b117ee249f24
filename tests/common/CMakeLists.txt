chuhe_tests(core SOURCES core/core_test.cpp)
chuhe_tests(rules DATA SOURCES rules/moves_test.cpp rules/judge_test.cpp rules/promotion_test.cpp)
chuhe_tests(notation SOURCES notation/fen_test.cpp notation/move_text_test.cpp)
chuhe_tests(protocol SOURCES protocol/protocol_test.cpp USES Chuhe::protocol)

if(CHUHE_TOOLS)
  find_package(ZLIB REQUIRED)
  chuhe_tests(text SOURCES text/code_page_test.cpp text/text_test.cpp USES Chuhe::code_pages Chuhe::text)
  chuhe_tests(system SOURCES system/files_test.cpp USES Chuhe::system)
  chuhe_tests(store SOURCES store/database_test.cpp USES Chuhe::store)
  chuhe_library(record_samples SOURCES record/reading.cpp record/samples.cpp USES Chuhe::record ZLIB::ZLIB)
  target_compile_options(chuhe_record_samples PRIVATE -O0)
  chuhe_tests(record DATA
    SOURCES record/data_test.cpp record/filter_test.cpp record/formats_test.cpp record/json_test.cpp
      record/opening_names_test.cpp record/pgn_test.cpp record/text_records_test.cpp
    USES Chuhe::record_samples Boost::json)
  chuhe_tests(language DATA SOURCES language/language_test.cpp language/messages_test.cpp
    USES Chuhe::language Chuhe::record_samples)
  chuhe_tests(record_parts SOURCES record/parts_test.cpp USES Chuhe::record_samples Chuhe::cli)
  chuhe_tests(cli SOURCES cli/cli_test.cpp cli/help_test.cpp USES Chuhe::cli)
  add_subdirectory(collection)
endif()
