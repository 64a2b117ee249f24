# It starts no process, so a program with an in-process engine can link it without common/client.
chuhe_library(engine_interface SOURCES engine_interface.cpp find_option.cpp USES Chuhe::protocol)
