find_package(SQLite3 REQUIRED)

chuhe_library(store SOURCES connection.cpp database.cpp USES Chuhe::system)
target_link_libraries(chuhe_store PRIVATE SQLite::SQLite3)
