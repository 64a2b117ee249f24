target_sources(chuhe_record PRIVATE
  cbf.cpp cbl.cpp cbr.cpp dhtmlxq/escapes.cpp dhtmlxq/reader.cpp dhtmlxq/writer.cpp game_servers.cpp html_text.cpp json.cpp
  json_reader.cpp pfc.cpp positions.cpp stored_game.cpp table.cpp xml_reader.cpp xqf.cpp)
