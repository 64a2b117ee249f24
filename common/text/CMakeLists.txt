find_package(Iconv REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(OpenCC REQUIRED IMPORTED_TARGET GLOBAL opencc)

add_executable(chuhe_script_table make_script_table.cpp)
target_link_libraries(chuhe_script_table PRIVATE Chuhe::notation PkgConfig::OpenCC)
set(script_table ${CMAKE_CURRENT_BINARY_DIR}/script_table.cpp)
add_custom_command(OUTPUT ${script_table} DEPENDS chuhe_script_table VERBATIM
  COMMAND chuhe_script_table ${script_table})
set_source_files_properties(${script_table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

chuhe_library(text
  SOURCES binary_text.cpp byte_source.cpp converter.cpp detect.cpp encoding.cpp line_ends.cpp
    name_key.cpp text_stream.cpp ${script_table}
  USES Chuhe::notation Iconv::Iconv)
target_link_libraries(chuhe_text PRIVATE Boost::headers)
