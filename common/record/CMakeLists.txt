find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

chuhe_library(record
  SOURCES bounds.cpp cbf.cpp cbl.cpp cbr.cpp dhtmlxq_reader.cpp dhtmlxq_text.cpp dhtmlxq_writer.cpp ecco.cpp entry.cpp
    filter.cpp format.cpp game_servers.cpp json.cpp losses.cpp pgn_legacy.cpp pgn_movetext.cpp pgn_parser.cpp
    pgn_reader.cpp pgn_scanner.cpp pgn_syntax.cpp pgn_writer.cpp reader.cpp record.cpp stored_game.cpp writer.cpp
    xqf.cpp
    dialect.cpp html_text.cpp move_evidence.cpp move_words.cpp pfc.cpp pgn_boundaries.cpp pgn_loose_text.cpp table_reader.cpp
    text_line.cpp xml_reader.cpp
  USES Chuhe::text)
target_sources(chuhe_record PRIVATE date.cpp merge.cpp)
target_link_libraries(chuhe_record PRIVATE Boost::json EXPAT::EXPAT ZLIB::ZLIB)

# Text is read in a unit of its own. In one unit with the rest, GCC runs out of its budget for inlining.
get_target_property(sources chuhe_record SOURCES)
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP formats)
list(FILTER sources INCLUDE REGEX "(move_|pgn_(boundaries|loose|parser|scanner|syntax)|text_line)")
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP text)
set_target_properties(chuhe_record PROPERTIES UNITY_BUILD_MODE GROUP)
