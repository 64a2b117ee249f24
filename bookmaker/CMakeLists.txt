chuhe_library(bookmaker
  SOURCES
    appraiser.cpp book_file.cpp book_io.cpp book_writer.cpp build.cpp build_plan.cpp collisions.cpp commands.cpp
    cutter.cpp destination.cpp edit.cpp edit_log.cpp explore.cpp inspect.cpp intake.cpp merge.cpp obk.cpp openings.cpp
    place.cpp rows.cpp sightings.cpp sorter.cpp statistics.cpp transfer.cpp verify.cpp walk.cpp
  USES Chuhe::book Chuhe::cli Chuhe::client Chuhe::store)
chuhe_program(bookmaker SOURCES main.cpp USES Chuhe::bookmaker)
