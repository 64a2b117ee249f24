# chuhe_embed(TARGET FILE FUNCTION) adds `std::string_view chuhe::embedded::FUNCTION()`, the file's bytes, to TARGET.
function(chuhe_embed target file function)
  cmake_path(ABSOLUTE_PATH file)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  file(CONFIGURE OUTPUT ${source} @ONLY CONTENT [[
#include <string_view>
namespace chuhe::embedded {
std::string_view @function@() {
  static const char kBytes[] = "@bytes@";
  return {kBytes, sizeof kBytes - 1};
}
}
]])
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set_source_files_properties(${source} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_sources(${target} PRIVATE ${source})
endfunction()
