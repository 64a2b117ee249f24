# The build step of chuhe_web_assets: writes OUTPUT, whose FUNCTION gives FILES.
set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(IS_PREFIX BINARY_ROOT ${file} generated)
  if(generated)
    file(RELATIVE_PATH path ${BINARY_ROOT} ${file})
  else()
    file(RELATIVE_PATH path ${SOURCE_ROOT} ${file})
  endif()
  file(SIZE ${file} size)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
  string(APPEND entries "  assets.push_back({\"/${path}\", {\"${bytes}\", ${size}}});\n")
endforeach()
set(shared "")
if(NOT FUNCTION STREQUAL "shared_web_assets")
  set(shared " = web::shared_assets()")
endif()
file(WRITE ${OUTPUT} "#include \"common/web/assets.h\"
namespace chuhe::embedded {
web::Assets ${FUNCTION}() {
  web::Assets assets${shared};
${entries}  return assets;
}
}
")
