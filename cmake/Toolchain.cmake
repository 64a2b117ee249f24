# Compiler settings that hold for every target of the project.

if(NOT CMAKE_BUILD_TYPE AND PROJECT_IS_TOP_LEVEL)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

# Most of the time goes to the headers, so a target is compiled as one unit. Its files may share no local name.
if(PROJECT_IS_TOP_LEVEL)
  option(CMAKE_UNITY_BUILD "Compile each target as one unit" ON)
elseif(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

find_program(CHUHE_CCACHE ccache)
if(CHUHE_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CHUHE_CCACHE})
endif()

add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)
add_compile_options(-Wall -Wextra -Wshadow $<$<COMPILE_LANGUAGE:CXX>:-Wnon-virtual-dtor> -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  # GCC 12 reports overlapping copies in plain std::string concatenation.
  add_compile_options(-Wno-restrict)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  # It finds deprecated calls inside GCC 12's own std::stable_sort.
  add_compile_options(-Wno-deprecated-declarations)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_UNITY_BUILD)
  # It takes a unit's files for headers.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
endif()
if(CHUHE_WARNINGS_AS_ERRORS)
  add_compile_options(-Werror)
endif()

# Only SSE 4.2 and POPCNT (2008) are assumed. Wider vector code is chosen at start-up.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set(CHUHE_X86 ON)
  add_compile_options(-msse4.2 -mpopcnt)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # Faster on AMD too: by default GCC clears and copies small objects with `rep`, which is slow to start.
    add_compile_options(-mtune=icelake-server)
  endif()
endif()

if(MINGW)
  add_compile_definitions(NOMINMAX)
  # The search's threads need as much stack as Linux gives.
  add_link_options(LINKER:--stack,8388608)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # GCC does not align the stack of Windows for AVX, yet spills to it as if it did (its bug 54412).
    add_compile_options(-Wa,-muse-unaligned-vector-move)
  endif()
endif()

if(CHUHE_SANITIZE)
  add_compile_options(-fsanitize=${CHUHE_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${CHUHE_SANITIZE})
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()
