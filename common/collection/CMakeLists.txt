chuhe_library(explorer SOURCES explorer.cpp game_list.cpp USES Chuhe::book Chuhe::record)

if(NOT EMSCRIPTEN)
  chuhe_library(collection
    SOURCES database/copies.cpp database/database_moves.cpp database/game_database.cpp database/indexer.cpp
      database/packed_record.cpp database/schema.cpp database/search.cpp database/segment.cpp
    USES Chuhe::explorer Chuhe::store)
  target_link_libraries(chuhe_collection PRIVATE Boost::headers)
endif()
