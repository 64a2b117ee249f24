chuhe_library(core
  SOURCES checksum.cpp files.cpp fmt_library.cpp strings.cpp version.cpp
  USES tl::expected)
# Only fmt's headers are needed: fmt_library.cpp compiles the rest.
target_include_directories(chuhe_core SYSTEM PUBLIC
  $<BUILD_INTERFACE:$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>>)
set_source_files_properties(fmt_library.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS CHUHE_VERSION="${PROJECT_VERSION}")
