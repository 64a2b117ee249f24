cmake_minimum_required(VERSION 3.25)
project(Chuhe VERSION 0.1.0 DESCRIPTION "A Xiangqi engine and the tools around it" LANGUAGES CXX)

option(CHUHE_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CHUHE_TOOLS "Build the tools around the engine, which need Boost and other libraries" ON)
option(CHUHE_WARNINGS_AS_ERRORS "Fail on compiler warnings" OFF)
set(CHUHE_SANITIZE "" CACHE STRING "Sanitizers to build with, as -fsanitize takes them")

include(cmake/Toolchain.cmake)
include(cmake/Targets.cmake)

find_package(Threads REQUIRED)
find_package(fmt 9 REQUIRED)
find_package(tl-expected REQUIRED)
if(CHUHE_TOOLS)
  find_package(Boost 1.81 REQUIRED COMPONENTS json program_options)
endif()

add_subdirectory(common)
if(CHUHE_TOOLS)
  add_subdirectory(xqftools)
endif()

if(CHUHE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
