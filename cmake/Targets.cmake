# chuhe_library(NAME SOURCES ... USES ...) makes the static library Chuhe::NAME.
function(chuhe_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(chuhe_${name} STATIC ${arg_SOURCES})
  add_library(Chuhe::${name} ALIAS chuhe_${name})
  target_include_directories(chuhe_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(chuhe_${name} PUBLIC cxx_std_20)
  target_link_libraries(chuhe_${name} PUBLIC ${arg_USES})
endfunction()

# chuhe_program(NAME SOURCES ... USES ...) makes bin/NAME.
function(chuhe_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()
