chuhe_library(frontend
  SOURCES
    any_engine.cpp any_game.cpp bench.cpp breakdown.cpp command_line.cpp console.cpp console_script.cpp
    console_view.cpp engine.cpp engine_slot.cpp inbox.cpp opening_book.cpp options.cpp plugin_session.cpp
    protocol_session.cpp reporter.cpp thinking_options.cpp translate.cpp xboard_clock.cpp xboard_editor.cpp
    xboard_reporter.cpp xboard_session.cpp xboard_thinking.cpp
  USES Chuhe::search Chuhe::default_book Chuhe::notation Chuhe::protocol)

chuhe_program(chuhe SOURCES main.cpp USES Chuhe::frontend)
# For GUIs that pass no arguments: under these names it starts in chess, or counts ranks as Fairy-Stockfish does.
chuhe_links(chuhe chuhe-chess chuhe-fairy)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND NOT CHUHE_SANITIZE)
  # One file that a GUI can load from anywhere.
  target_link_options(chuhe PRIVATE -static-libstdc++ -static-libgcc)
endif()
