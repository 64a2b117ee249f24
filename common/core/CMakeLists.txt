chuhe_library(core
  SOURCES checksum.cpp files.cpp fmt_library.cpp shared_library.cpp strings.cpp translation.cpp utf8.cpp version.cpp
  USES tl::expected ${CMAKE_DL_LIBS})
if(WIN32)
  target_sources(chuhe_core PRIVATE system_windows.cpp)
  set_source_files_properties(shared_library.cpp system_windows.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(chuhe_core PRIVATE system_posix.cpp)
endif()
# Only fmt's headers are needed: fmt_library.cpp compiles the rest.
get_target_property(fmt_headers fmt::fmt-header-only INTERFACE_INCLUDE_DIRECTORIES)
if(fmt_headers)
  target_include_directories(chuhe_core SYSTEM PUBLIC "$<BUILD_INTERFACE:${fmt_headers}>"
    $<INSTALL_INTERFACE:$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>>)
endif()
set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS CHUHE_VERSION="${PROJECT_VERSION}")
