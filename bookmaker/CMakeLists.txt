chuhe_library(bookmaker
  SOURCES
    book_writer.cpp build.cpp build_plan.cpp commands.cpp cutter.cpp intake.cpp obk.cpp rows.cpp sightings.cpp
    sorter.cpp statistics.cpp temporary_file.cpp
  USES Chuhe::book Chuhe::cli Chuhe::store)
chuhe_program(bookmaker SOURCES main.cpp USES Chuhe::bookmaker)
install(TARGETS bookmaker)
