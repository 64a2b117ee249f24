chuhe_library(bookmaker
  SOURCES
    cutter.cpp intake.cpp sightings.cpp sorter.cpp statistics.cpp cli/build.cpp cli/build_plan.cpp cli/commands.cpp
    cli/destination.cpp cli/edit.cpp cli/explore.cpp cli/inspect.cpp cli/merge.cpp cli/openings.cpp cli/place.cpp
    cli/verify.cpp formats/book_file.cpp formats/book_io.cpp formats/book_writer.cpp formats/edit_log.cpp
    formats/obk.cpp formats/rows.cpp formats/transfer.cpp graph/appraiser.cpp graph/collisions.cpp graph/walk.cpp
  USES Chuhe::book Chuhe::cli Chuhe::client Chuhe::store)
chuhe_program(bookmaker SOURCES main.cpp USES Chuhe::bookmaker)
