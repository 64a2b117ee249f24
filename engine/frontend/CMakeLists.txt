chuhe_library(frontend
  SOURCES
    bench.cpp command_line.cpp console/catalogues.cpp console/console.cpp console/script.cpp console/view.cpp
    core/any_engine.cpp core/any_game.cpp core/breakdown.cpp core/engine.cpp core/engine_slot.cpp core/inbox.cpp
    core/opening_book.cpp core/options.cpp core/search_options.cpp core/translate.cpp genfens.cpp qianhong/session.cpp
    uci/reporter.cpp uci/session.cpp xboard/clock.cpp xboard/editor.cpp xboard/reporter.cpp xboard/session.cpp
    xboard/thinking.cpp
  USES Chuhe::search Chuhe::default_book Chuhe::language Chuhe::notation Chuhe::protocol)
chuhe_embed_catalogue(chuhe_frontend zh-Hans @engine engine_po_zh_hans)
chuhe_embed_catalogue(chuhe_frontend zh-Hant @engine engine_po_zh_hant)

chuhe_program(chuhe SOURCES main.cpp USES Chuhe::frontend)
# For GUIs that pass no arguments: under these names it starts in chess, or counts ranks as Fairy-Stockfish does.
chuhe_links(chuhe chuhe-chess chuhe-fairy)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CHUHE_SANITIZE)
  # One file that a GUI can load from anywhere.
  target_link_options(chuhe PRIVATE -static-libstdc++ -static-libgcc)
endif()
