chuhe_library(cli
  SOURCES command_line.cpp copy_store.cpp help.cpp inputs.cpp manual.cpp ordered_work.cpp output.cpp output_name.cpp
    progress.cpp record_batch.cpp record_options.cpp table.cpp
  USES Chuhe::record Chuhe::system Threads::Threads)
target_link_libraries(chuhe_cli PRIVATE Boost::program_options)
