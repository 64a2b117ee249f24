# A static engine for Android's apps, with musl. glibc makes system calls at start-up for which an app's filter kills it.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER zig c++ -target aarch64-linux-musl)
# musl gives each thread the stack size that the program's header names, and otherwise too little for a search.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,-z,stack-size=8388608")
# Only the libraries' headers are used, so the host's packages serve. They come after musl's own.
list(APPEND CMAKE_PREFIX_PATH /usr/lib/${CMAKE_HOST_SYSTEM_PROCESSOR}-linux-gnu/cmake)
set(CMAKE_CXX_FLAGS_INIT "-g0 -idirafter /usr/include")
# Zig compiles its C++ library at the first link in each mode, which takes minutes.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
