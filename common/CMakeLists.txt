# In layer order: a library uses only those above it.
add_subdirectory(core)
add_subdirectory(rules)
add_subdirectory(notation)
add_subdirectory(book)
add_subdirectory(protocol)

# The engine uses only those above, which need only header-only libraries.
if(CHUHE_TOOLS)
  add_subdirectory(system)
  add_subdirectory(text)
  add_subdirectory(store)
  add_subdirectory(rating)
  add_subdirectory(record)
  add_subdirectory(client)
  add_subdirectory(review)
  add_subdirectory(cli)
  add_subdirectory(web)
endif()
