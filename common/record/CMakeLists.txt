find_package(EXPAT REQUIRED)
find_package(ZLIB REQUIRED)

chuhe_library(record
  SOURCES bounds.cpp cbf.cpp cbl.cpp cbr.cpp dhtmlxq_reader.cpp dhtmlxq_text.cpp dhtmlxq_writer.cpp ecco.cpp entry.cpp
    filter.cpp format.cpp game_servers.cpp json.cpp losses.cpp pgn_legacy.cpp pgn_movetext.cpp pgn_parser.cpp
    pgn_reader.cpp pgn_scanner.cpp pgn_syntax.cpp pgn_writer.cpp reader.cpp record.cpp stored_game.cpp writer.cpp
    xqf.cpp
  USES Chuhe::text)
target_sources(chuhe_record PRIVATE date.cpp merge.cpp)
target_link_libraries(chuhe_record PRIVATE Boost::json EXPAT::EXPAT ZLIB::ZLIB)
