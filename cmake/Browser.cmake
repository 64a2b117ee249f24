# The build for browsers, by Emscripten, which scripts/build-web sets up. This stands in for the search for packages.
set(CHUHE_WEB_SOURCES "" CACHE PATH "The folder with the sources zlib/ and expat/")
enable_language(C)

# One set of objects serves the modules with threads and those without.
add_compile_options(-msimd128 -pthread)
# The host's packages give the headers of fmt, tl-expected and Boost. They lie among those of the host's C library,
# which the compiler must find after its own.
add_compile_options(-idirafter/usr/include)
foreach(library Boost::headers fmt::fmt-header-only Iconv::Iconv Threads::Threads tl::expected)
  add_library(${library} INTERFACE IMPORTED)
endforeach()

# foreign_library(NAME ALIAS SOURCE...) builds a library that is not ours.
function(foreign_library name alias)
  add_library(${name} STATIC ${ARGN})
  add_library(${alias} ALIAS ${name})
  target_compile_options(${name} PRIVATE -w)
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

file(CONFIGURE OUTPUT boost_json.cpp CONTENT "#include <boost/json/src.hpp>\n")
foreign_library(boost_json Boost::json ${PROJECT_BINARY_DIR}/boost_json.cpp)

file(GLOB sources ${CHUHE_WEB_SOURCES}/zlib/*.c)
list(FILTER sources EXCLUDE REGEX "/gz[a-z]*.c$")
foreign_library(zlib ZLIB::ZLIB ${sources})
target_include_directories(zlib SYSTEM PUBLIC ${CHUHE_WEB_SOURCES}/zlib)

set(expat ${CHUHE_WEB_SOURCES}/expat/lib)
file(CONFIGURE OUTPUT expat/expat_config.h CONTENT [[
#define BYTEORDER 1234
#define XML_CONTEXT_BYTES 1024
#define XML_DTD 1
#define XML_GE 1
#define XML_NS 1
#define XML_POOR_ENTROPY 1
]])
foreign_library(expat EXPAT::EXPAT ${expat}/xmlparse.c ${expat}/xmlrole.c ${expat}/xmltok.c)
target_include_directories(expat SYSTEM PUBLIC ${expat} PRIVATE ${PROJECT_BINARY_DIR}/expat)

foreach(package expat iconv zlib)
  file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake)
endforeach()
