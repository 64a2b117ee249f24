# What scripts/package makes.
set(CPACK_PACKAGE_NAME chuhe)
set(CPACK_PACKAGE_VENDOR Chuhe)
set(CPACK_PACKAGE_CONTACT "The Chuhe project" CACHE STRING "The maintainer that the .deb names")
set(CPACK_PACKAGE_DESCRIPTION "The engine speaks UCCI, UCI and XBoard. The tools play matches, make opening books,
convert game records, draw boards and show search trees.")
string(TOLOWER chuhe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_PACKAGE_FILE_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)
find_program(CHUHE_DPKG_SHLIBDEPS dpkg-shlibdeps)
if(CHUHE_DPKG_SHLIBDEPS AND NOT CMAKE_CROSSCOMPILING)
  list(APPEND CPACK_GENERATOR DEB)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# These are loaded when first needed: for captions, and for endgame tables.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "fonts-lxgw-wenkai, libfathom1")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "bash-completion, parallel, libfmt-dev, libexpected-dev")
include(CPack)
