# chuhe_library(NAME SOURCES ... USES ...) makes the static library Chuhe::NAME.
function(chuhe_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_library(chuhe_${name} STATIC ${arg_SOURCES})
  add_library(Chuhe::${name} ALIAS chuhe_${name})
  target_include_directories(chuhe_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_compile_features(chuhe_${name} PUBLIC cxx_std_20)
  target_link_libraries(chuhe_${name} PUBLIC ${arg_USES})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT CHUHE_INSTALL)
    # Another project builds only what it links.
    set_target_properties(chuhe_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# chuhe_program(NAME SOURCES ... USES ...) makes bin/NAME.
function(chuhe_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_USES})
  if(TARGET chuhe_resources)
    target_link_libraries(${name} PRIVATE chuhe_resources)
  endif()
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
endfunction()

# chuhe_links(PROGRAM NAME...) gives a program more names, in bin/ and once installed. On Windows they are copies.
function(chuhe_links program)
  set(make create_symlink $<TARGET_FILE_NAME:${program}>)
  if(WIN32)
    set(make copy $<TARGET_FILE:${program}>)
  endif()
  foreach(name IN LISTS ARGN)
    add_custom_command(TARGET ${program} POST_BUILD VERBATIM
      COMMAND ${CMAKE_COMMAND} -E ${make} $<TARGET_FILE_DIR:${program}>/${name}${CMAKE_EXECUTABLE_SUFFIX})
  endforeach()
  set_property(TARGET ${program} APPEND PROPERTY CHUHE_LINKS ${ARGN})
endfunction()

if(CMAKE_CROSSCOMPILING)
  set(CHUHE_NATIVE_BUILD ${PROJECT_SOURCE_DIR}/build CACHE PATH "The native build, which has the build's own programs")
endif()

# chuhe_native_program(NAME) names a program that the native build has made for this folder, so that this one can run it.
function(chuhe_native_program name)
  file(RELATIVE_PATH folder ${PROJECT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR})
  add_executable(${name} IMPORTED GLOBAL)
  set_target_properties(${name} PROPERTIES IMPORTED_LOCATION ${CHUHE_NATIVE_BUILD}/${folder}/${name})
endfunction()
