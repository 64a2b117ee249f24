# What a program of the zip has besides its code: a manifest, the version and the icon.
enable_language(RC)
find_program(CHUHE_RSVG rsvg-convert REQUIRED)
find_program(CHUHE_ICOTOOL icotool REQUIRED)
set(icon ${PROJECT_BINARY_DIR}/chuhe.ico)
foreach(size 16 32 48 256)
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${CHUHE_RSVG} -w ${size} -o ${PROJECT_BINARY_DIR}/icon${size}.png ${PROJECT_SOURCE_DIR}/common/web/page/icon.svg)
endforeach()
execute_process(COMMAND ${CHUHE_ICOTOOL} --create -o ${icon} icon16.png icon32.png icon48.png --raw=icon256.png
  WORKING_DIRECTORY ${PROJECT_BINARY_DIR} COMMAND_ERROR_IS_FATAL ANY)
configure_file(${CMAKE_CURRENT_LIST_DIR}/program.rc.in program.rc @ONLY)
add_library(chuhe_resources OBJECT ${PROJECT_BINARY_DIR}/program.rc)
set_target_properties(chuhe_resources PROPERTIES COMPILE_OPTIONS "")

# OpenCC finds its dictionaries beside the program.
file(GLOB dictionaries /usr/share/opencc/s2tw.json /usr/share/opencc/t2s.json /usr/share/opencc/[ST][TS]*.ocd2
  /usr/share/opencc/TWVariants.ocd2)
file(COPY ${dictionaries} DESTINATION ${PROJECT_BINARY_DIR}/bin/opencc)

# chuhe_dll_program(NAME SOURCES ... USES ...) makes bin/NAME.dll, and a small bin/NAME.exe that runs its `main`.
function(chuhe_dll_program name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;USES")
  file(CONFIGURE OUTPUT ${name}.def CONTENT "LIBRARY ${name}.dll\nEXPORTS\nmain_of_dll = main\n")
  add_library(${name}_dll SHARED ${arg_SOURCES} ${CMAKE_CURRENT_BINARY_DIR}/${name}.def)
  target_link_libraries(${name}_dll PRIVATE -static ${arg_USES})
  set_target_properties(${name}_dll PROPERTIES
    PREFIX "" OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  chuhe_program(${name} SOURCES ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/launcher.cpp USES ${name}_dll)
endfunction()

# chuhe_list_programs(NAME...) writes programs.txt: the files of bin/ that the zip takes for them.
function(chuhe_list_programs)
  set(files)
  foreach(name IN LISTS ARGN)
    get_property(links TARGET ${name} PROPERTY CHUHE_LINKS)
    foreach(link IN LISTS name links)
      string(APPEND files "${link}.exe\n")
    endforeach()
    if(TARGET ${name}_dll)
      string(APPEND files "${name}.dll\n")
    endif()
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/programs.txt "${files}")
endfunction()
