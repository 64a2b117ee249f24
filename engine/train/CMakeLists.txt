chuhe_library(train
  SOURCES
    data/distillation.cpp data/play_game.cpp data/samples.cpp data/selfplay.cpp data/shard.cpp data/start_positions.cpp
    gpu/device.cpp gpu/tables.cpp gpu/torch_fit.cpp hce/texel_tuner.cpp loop/gating_match.cpp loop/generations.cpp
    loop/loop.cpp loop/plot.cpp nnue/backpropagation.cpp nnue/factoriser.cpp nnue/fit.cpp nnue/hyperparameters.cpp
    nnue/model.cpp nnue/optimiser.cpp nnue/reshape.cpp nnue/trainer.cpp nnue/wdl_fit.cpp
    policy/policy_fit.cpp policy/policy_samples.cpp
  USES Chuhe::search Chuhe::notation Chuhe::rating Chuhe::store Chuhe::system)
# These let the compiler vectorise sums, square roots and comparisons of floats.
target_compile_options(chuhe_train PRIVATE -fopenmp-simd -fno-math-errno -fno-trapping-math)
set_source_files_properties(nnue/backpropagation.cpp nnue/optimiser.cpp PROPERTIES COMPILE_OPTIONS -ffp-contract=fast)
# scripts/build-gpu compiles the part of gpu/ that needs CUDA.
chuhe_embed(chuhe_train gpu/train.py torch_script)

chuhe_program(chuhe-train
  SOURCES cli/commands.cpp cli/data_commands.cpp cli/loop_commands.cpp cli/main.cpp cli/options.cpp
    cli/policy_command.cpp cli/read_games.cpp
  USES Chuhe::train Chuhe::cli)
