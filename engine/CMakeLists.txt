set(kernels eval/kernels/select.cpp eval/kernels/scalar.cpp)
if(CHUHE_X86)
  list(APPEND kernels eval/kernels/avx2.cpp eval/kernels/avx512.cpp)
  set_source_files_properties(eval/kernels/avx2.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  set_source_files_properties(eval/kernels/avx512.cpp PROPERTIES COMPILE_OPTIONS "-mavx512f;-mavx512bw;-mavx512vnni")
elseif(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  list(APPEND kernels eval/kernels/neon.cpp)
elseif(EMSCRIPTEN)
  list(APPEND kernels eval/kernels/simd128.cpp)
endif()

chuhe_library(eval
  SOURCES
    eval/endgame_scaling.cpp eval/hce/hce.cpp eval/nnue/attack_features.cpp eval/nnue/network.cpp eval/plugin.cpp eval/wdl.cpp nets/embedded.cpp
    ${kernels}
  USES Chuhe::notation)
set(CHUHE_XIANGQI_NETWORK engine/nets/xiangqi.net CACHE STRING "The Xiangqi network to embed")
# In chuhe.html two modules share one copy of the networks.
if(NOT EMSCRIPTEN)
  cmake_path(ABSOLUTE_PATH CHUHE_XIANGQI_NETWORK BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE network)
  chuhe_embed(chuhe_eval ${network} xiangqi_network)
  chuhe_embed(chuhe_eval nets/chess.net chess_network)
endif()

chuhe_library(default_book SOURCES nets/default_book.cpp USES Chuhe::book)
chuhe_embed(chuhe_default_book nets/xiangqi.dat xiangqi_book)

chuhe_library(search
  SOURCES
    search/skill.cpp search/coordinator.cpp search/endgames/retrograde/endgames.cpp
    search/endgames/retrograde/mate_table.cpp search/endgames/retrograde/placements.cpp
    search/endgames/syzygy/checksum.cpp search/endgames/syzygy/inventory.cpp search/endgames/syzygy/tablebases.cpp
    search/idler.cpp search/large_memory.cpp search/mate/mate_solver.cpp search/policy/policy.cpp search/policy/tactics.cpp
    search/searcher.cpp search/style.cpp
    search/time_manager.cpp search/trace/tracer.cpp search/transposition_table.cpp search/worker/traced_worker.cpp
    search/worker/worker.cpp
  USES Chuhe::eval Threads::Threads)
if(NOT EMSCRIPTEN)
  chuhe_embed(chuhe_search nets/xiangqi.policy xiangqi_policy)
endif()
if(CHUHE_TUNABLE)
  target_compile_definitions(chuhe_search PUBLIC CHUHE_TUNABLE)
endif()
# Compiled apart, so that the traced search does not use up the inlining budget of the untraced one.
set_source_files_properties(search/worker/traced_worker.cpp search/worker/worker.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_subdirectory(frontend)
if(CHUHE_TOOLS AND NOT EMSCRIPTEN)
  add_subdirectory(train)
endif()
