# In layer order: a library uses only those above it.
add_subdirectory(core)
add_subdirectory(rules)
add_subdirectory(notation)
