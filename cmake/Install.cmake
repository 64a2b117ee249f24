# What `cmake --install` and CPack deliver. The component `engine` is the one file `chuhe`, with its other names.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/chuhe)
set(bin ${PROJECT_BINARY_DIR}/bin)

# install_manual(NAME DEPENDENCY) makes and installs the manual page and the completion of bin/NAME.
function(install_manual name dependency)
  # The program has to run for it.
  if(CMAKE_CROSSCOMPILING OR CHUHE_SANITIZE OR WIN32)
    return()
  endif()
  set(page ${PROJECT_BINARY_DIR}/man/man1/${name}.1)
  set(completion ${PROJECT_BINARY_DIR}/completions/${name})
  set(script ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Describe.cmake)
  add_custom_command(OUTPUT ${page} ${completion} DEPENDS ${dependency} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=${bin}/${name} -DVERSION=${PROJECT_VERSION} -DPAGE=${page}
      -DCOMPLETION=${completion} -P ${script})
  target_sources(chuhe_manuals PRIVATE ${page})
  install(FILES ${page} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 COMPONENT manuals)
  install(FILES ${completion} DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions COMPONENT manuals)
endfunction()

function(install_program target component)
  install(TARGETS ${target} COMPONENT ${component})
  install_manual(${target} ${target})
  get_property(links TARGET ${target} PROPERTY CHUHE_LINKS)
  foreach(link IN LISTS links)
    install(PROGRAMS ${bin}/${link}${CMAKE_EXECUTABLE_SUFFIX} TYPE BIN COMPONENT ${component})
    install_manual(${link} ${target})
  endforeach()
endfunction()

if(CHUHE_PROGRAMS)
  add_custom_target(chuhe_manuals ALL)
  install_program(chuhe engine)
endif()
if(CHUHE_PROGRAMS AND CHUHE_TOOLS)
  foreach(tool IN LISTS CHUHE_TOOL_NAMES)
    install_program(${tool} tools)
  endforeach()
  configure_file(scripts/chuhe-shards ${bin}/chuhe-shards @ONLY)
  install(PROGRAMS ${bin}/chuhe-shards TYPE BIN COMPONENT tools)
  install_manual(chuhe-shards ${bin}/chuhe-shards)
endif()
install(FILES README.md README.zh.md CHANGELOG.md CONTRIBUTING.md LICENSE TYPE DOC COMPONENT manuals)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT manuals)
install(DIRECTORY docs examples TYPE DOC COMPONENT manuals)

# The libraries of common/ are the public ones. The engine's and the tools' insides are not.
set(headers ${CMAKE_INSTALL_INCLUDEDIR}/chuhe)
get_property(folders DIRECTORY common PROPERTY SUBDIRECTORIES)
foreach(folder IN LISTS folders)
  get_property(targets DIRECTORY ${folder} PROPERTY BUILDSYSTEM_TARGETS)
  foreach(target IN LISTS targets)
    string(REPLACE chuhe_ "" name ${target})
    if(TARGET Chuhe::${name})
      set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
      install(TARGETS ${target} EXPORT ChuheTargets COMPONENT libraries INCLUDES DESTINATION ${headers})
      # A package builds only this target, and no program needs every library.
      if(TARGET chuhe_manuals)
        add_dependencies(chuhe_manuals ${target})
      endif()
    endif()
  endforeach()
  install(DIRECTORY ${folder} DESTINATION ${headers}/common COMPONENT libraries
    FILES_MATCHING PATTERN *.h PATTERN page EXCLUDE)
endforeach()
install(FILES engine/eval/plugin_api.h DESTINATION ${headers}/engine/eval COMPONENT libraries)

set(package ${CMAKE_INSTALL_LIBDIR}/cmake/Chuhe)
install(EXPORT ChuheTargets NAMESPACE Chuhe:: DESTINATION ${package} COMPONENT libraries)
configure_file(cmake/ChuheConfig.cmake.in ChuheConfig.cmake @ONLY)
write_basic_package_version_file(ChuheConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/ChuheConfig.cmake ${PROJECT_BINARY_DIR}/ChuheConfigVersion.cmake
  DESTINATION ${package} COMPONENT libraries)
