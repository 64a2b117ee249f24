# The GPU's library, compiled for the processor. Its lanes switch stacks in a way that sanitizers cannot follow.
set(kernel ${PROJECT_SOURCE_DIR}/engine/train/gpu/play.cu)
add_library(emulated_gpu MODULE ${kernel} warp.cpp)
set_source_files_properties(${kernel} PROPERTIES LANGUAGE CXX COMPILE_OPTIONS "-Wno-unknown-pragmas")
target_include_directories(emulated_gpu PRIVATE . ${PROJECT_SOURCE_DIR})
target_compile_definitions(emulated_gpu PRIVATE WIDTH=1024)
target_compile_options(emulated_gpu PRIVATE -U_FORTIFY_SOURCE -fcf-protection=none -fvisibility-inlines-hidden)
target_link_libraries(emulated_gpu PRIVATE fmt::fmt-header-only tl::expected Threads::Threads)
set_target_properties(emulated_gpu PROPERTIES UNITY_BUILD OFF)
