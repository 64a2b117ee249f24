# In layer order: a library uses only those above it.
add_subdirectory(core)
add_subdirectory(rules)
add_subdirectory(notation)
foreach(folder book protocol)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
    add_subdirectory(${folder})
  endif()
endforeach()

# The engine uses only those above, which need only header-only libraries.
if(CHUHE_TOOLS)
  foreach(folder text store record client review cli web)
    if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${folder}/CMakeLists.txt)
      add_subdirectory(${folder})
    endif()
  endforeach()
endif()
