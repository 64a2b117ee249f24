find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

chuhe_library(record
  SOURCES
    bounds.cpp date.cpp entry.cpp filter.cpp format.cpp losses.cpp merge.cpp reader.cpp record.cpp writer.cpp ecco/ecco.cpp
    filters/board.cpp filters/facts.cpp filters/typed_search.cpp
    pgn/boundaries.cpp pgn/dialect.cpp pgn/eleeye_writer.cpp pgn/loose_text.cpp pgn/move_evidence.cpp pgn/move_words.cpp
    pgn/movetext_writer.cpp pgn/parser.cpp pgn/parts.cpp pgn/reader.cpp pgn/scanner.cpp pgn/syntax.cpp
    pgn/text_line.cpp pgn/writer.cpp
  USES Chuhe::text)
add_subdirectory(formats)
target_link_libraries(chuhe_record PRIVATE Boost::json EXPAT::EXPAT ZLIB::ZLIB)

# Text is read in a unit of its own. In one unit with the rest, GCC runs out of its budget for inlining.
get_target_property(sources chuhe_record SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP formats)
list(FILTER sources INCLUDE REGEX "^pgn/(boundaries|loose_text|move_|parser|scanner|syntax|text_line)")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP text)
set_source_files_properties(pgn/dialect.cpp pgn/movetext_writer.cpp pgn/parts.cpp pgn/reader.cpp pgn/writer.cpp
  PROPERTIES UNITY_GROUP moves)
set_source_files_properties(filter.cpp filters/board.cpp filters/facts.cpp filters/typed_search.cpp
  PROPERTIES UNITY_GROUP filters)
set_target_properties(chuhe_record PROPERTIES UNITY_BUILD_MODE GROUP)
