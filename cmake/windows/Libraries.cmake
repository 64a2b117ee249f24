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

# The host's Boost gives the headers.
add_library(Boost::headers INTERFACE IMPORTED)
foreach(part json program_options)
  add_library(Boost::${part} STATIC IMPORTED)
  set_target_properties(Boost::${part} PROPERTIES IMPORTED_LOCATION ${CHUHE_WINDOWS_LIBRARIES}/lib/libboost_${part}.a)
endforeach()

# common/text has its own.
add_library(Iconv::Iconv INTERFACE IMPORTED)
file(TOUCH ${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/iconv-config.cmake)
