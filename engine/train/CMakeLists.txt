chuhe_library(train
  SOURCES
    chance_fit.cpp duel.cpp generations.cpp hand_tuner.cpp loop.cpp master_games.cpp model.cpp optimiser.cpp
    play_out.cpp plot.cpp samples.cpp selfplay.cpp shard.cpp start_positions.cpp trainer.cpp
  USES Chuhe::search Chuhe::notation Chuhe::rating Chuhe::store Chuhe::text)
# These let the compiler vectorise sums, square roots and comparisons of floats.
target_compile_options(chuhe_train PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
set_source_files_properties(model.cpp optimiser.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

chuhe_program(chuhe-train SOURCES commands.cpp loop_commands.cpp main.cpp USES Chuhe::train Chuhe::cli)

# The rest of gpu/ needs CUDA and PyTorch; docs/training.md tells how to build it.
chuhe_program(chuhe-gpu-starts SOURCES gpu/starts.cpp USES Chuhe::train Chuhe::cli)
set_target_properties(chuhe-gpu-starts PROPERTIES EXCLUDE_FROM_ALL ON)
