find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

chuhe_library(record
  SOURCES
    bounds.cpp entry.cpp filter.cpp format.cpp losses.cpp reader.cpp record.cpp writer.cpp ecco/ecco.cpp formats/cbf.cpp
    formats/cbl.cpp formats/cbr.cpp formats/dhtmlxq/escapes.cpp formats/dhtmlxq/reader.cpp formats/dhtmlxq/writer.cpp
    formats/game_servers.cpp formats/html_text.cpp formats/json.cpp formats/pfc.cpp formats/stored_game.cpp
    formats/table.cpp formats/xml_reader.cpp formats/xqf.cpp pgn/boundaries.cpp pgn/dialect.cpp pgn/eleeye_writer.cpp
    pgn/loose_text.cpp pgn/move_evidence.cpp pgn/move_words.cpp pgn/movetext_writer.cpp pgn/parser.cpp pgn/reader.cpp
    pgn/scanner.cpp pgn/syntax.cpp pgn/text_line.cpp pgn/writer.cpp
  USES Chuhe::text)
target_sources(chuhe_record PRIVATE date.cpp merge.cpp formats/json_reader.cpp)
target_link_libraries(chuhe_record PRIVATE Boost::json EXPAT::EXPAT ZLIB::ZLIB)

# Text is read in a unit of its own. In one unit with the rest, GCC runs out of its budget for inlining.
get_target_property(sources chuhe_record SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP formats)
list(FILTER sources INCLUDE REGEX "^pgn/(boundaries|loose_text|move_|parser|scanner|syntax|text_line)")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP text)
set_target_properties(chuhe_record PROPERTIES UNITY_BUILD_MODE GROUP)
