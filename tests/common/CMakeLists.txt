chuhe_tests(core SOURCES core/core_test.cpp)
chuhe_tests(rules DATA SOURCES rules/moves_test.cpp rules/judge_test.cpp)
chuhe_tests(notation SOURCES notation/fen_test.cpp notation/move_text_test.cpp)
chuhe_tests(protocol SOURCES protocol/protocol_test.cpp USES Chuhe::protocol)
