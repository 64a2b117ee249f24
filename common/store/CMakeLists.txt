find_package(SQLite3 REQUIRED)

chuhe_library(store SOURCES connection.cpp database.cpp USES Chuhe::system)
target_link_libraries(chuhe_store PRIVATE SQLite::SQLite3)
if(WIN32)
  target_sources(chuhe_store PRIVATE windows/sharing.cpp)
  set_source_files_properties(windows/sharing.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endif()
