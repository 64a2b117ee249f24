chuhe_library(cli
  SOURCES command_line.cpp copy_store.cpp inputs.cpp nearest.cpp ordered_work.cpp output.cpp output_name.cpp
    position_options.cpp progress.cpp record_batch.cpp record_options.cpp table.cpp help/help.cpp help/manual.cpp
    help/wrap.cpp desktop/desktop.cpp
  USES Chuhe::collection Chuhe::language Chuhe::record Chuhe::system Threads::Threads)
target_link_libraries(chuhe_cli PRIVATE Boost::program_options)
