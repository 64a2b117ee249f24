find_package(Iconv REQUIRED)

if(NOT EMSCRIPTEN)
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(OpenCC REQUIRED IMPORTED_TARGET GLOBAL opencc)
endif()
if(EMSCRIPTEN OR WIN32)
  chuhe_native_program(chuhe_script_table)
else()
  add_executable(chuhe_script_table make_script_table.cpp)
  target_link_libraries(chuhe_script_table PRIVATE Chuhe::notation PkgConfig::OpenCC)
endif()
set(script_table ${CMAKE_CURRENT_BINARY_DIR}/script_table.cpp)
add_custom_command(OUTPUT ${script_table} DEPENDS chuhe_script_table VERBATIM
  COMMAND chuhe_script_table ${script_table})
set_source_files_properties(${script_table} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

chuhe_library(text
  SOURCES binary_text.cpp byte_source.cpp converter.cpp detect.cpp encoding.cpp line_ends.cpp
    name_key.cpp text_stream.cpp ${script_table}
  USES Chuhe::notation Iconv::Iconv)
target_link_libraries(chuhe_text PRIVATE Boost::headers)

# A browser and Windows convert by tables, which are made from this machine's iconv. The native build has them for their
# test.
if(WIN32)
  target_sources(chuhe_text PRIVATE windows/iconv.cpp)
  target_include_directories(chuhe_text PRIVATE windows)
endif()
if(EMSCRIPTEN OR WIN32)
  chuhe_native_program(chuhe_make_code_pages)
  target_link_libraries(chuhe_text PRIVATE Chuhe::code_pages)
else()
  add_executable(chuhe_make_code_pages make_code_pages.cpp)
  target_link_libraries(chuhe_make_code_pages PRIVATE Chuhe::text)
endif()
set(code_page_tables ${CMAKE_CURRENT_BINARY_DIR}/code_page_tables.cpp)
add_custom_command(OUTPUT ${code_page_tables} DEPENDS chuhe_make_code_pages VERBATIM
  COMMAND chuhe_make_code_pages ${code_page_tables})
set_source_files_properties(${code_page_tables} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
chuhe_library(code_pages SOURCES code_page.cpp ${code_page_tables} USES Chuhe::core)
