chuhe_library(train
  SOURCES
    data/play_game.cpp data/samples.cpp data/selfplay.cpp data/shard.cpp data/start_positions.cpp hce/texel_tuner.cpp
    loop/gating_match.cpp loop/generations.cpp loop/loop.cpp loop/plot.cpp nnue/model.cpp nnue/optimiser.cpp
    nnue/trainer.cpp nnue/wdl_fit.cpp
  USES Chuhe::search Chuhe::notation Chuhe::rating Chuhe::store Chuhe::system)
# These let the compiler vectorise sums, square roots and comparisons of floats.
target_compile_options(chuhe_train PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
set_source_files_properties(nnue/model.cpp nnue/optimiser.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)

chuhe_program(chuhe-train
  SOURCES cli/commands.cpp cli/loop_commands.cpp cli/main.cpp cli/read_games.cpp
  USES Chuhe::train Chuhe::cli)

# The rest of gpu/ needs CUDA and PyTorch; docs/training.md tells how to build it.
chuhe_program(chuhe-gpu-starts SOURCES cli/read_games.cpp gpu/starts.cpp USES Chuhe::train Chuhe::cli)
set_target_properties(chuhe-gpu-starts PROPERTIES EXCLUDE_FROM_ALL ON)
