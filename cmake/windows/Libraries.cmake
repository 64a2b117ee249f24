# The tools for Windows, with the libraries of scripts/windows-libraries. scripts/build-windows sets this up.
set(CHUHE_WINDOWS_LIBRARIES "" CACHE PATH "The prefix that scripts/windows-libraries prints")
if(NOT EXISTS ${CHUHE_WINDOWS_LIBRARIES}/lib/pkgconfig)
  message(FATAL_ERROR "The tools for Windows need their libraries: run scripts/build-windows")
endif()

list(PREPEND CMAKE_PREFIX_PATH ${CHUHE_WINDOWS_LIBRARIES})
set(ENV{PKG_CONFIG_LIBDIR} ${CHUHE_WINDOWS_LIBRARIES}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)
add_compile_definitions(XML_STATIC _WIN32_WINNT=0x0A00)
# A unit with a whole library in it may have more sections than the plain format holds.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)

# GCC 12.2 reads a path's bytes as Latin-1, yet writes them as UTF-8. A copy of its header has later versions' mending.
find_file(CHUHE_PATH_HEADER bits/fs_path.h PATHS ${CMAKE_CXX_IMPLICIT_INCLUDE_DIRECTORIES} NO_DEFAULT_PATH REQUIRED)
file(READ ${CHUHE_PATH_HEADER} header)
string(REPLACE "_UCvt : std::codecvt<wchar_t, char, std::mbstate_t>" "_UCvt : std::codecvt_utf8_utf16<wchar_t>"
  header "${header}")
file(CONFIGURE OUTPUT mended/bits/fs_path.h CONTENT "@header@" @ONLY)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/mended)

# The host's Boost gives the headers.
add_library(Boost::headers INTERFACE IMPORTED)
foreach(part json program_options)
  add_library(Boost::${part} STATIC IMPORTED)
  set_target_properties(Boost::${part} PROPERTIES IMPORTED_LOCATION ${CHUHE_WINDOWS_LIBRARIES}/lib/libboost_${part}.a)
endforeach()

# common/text has its own.
add_library(Iconv::Iconv INTERFACE IMPORTED)
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/iconv-config.cmake)
