cmake_minimum_required(VERSION 3.25)
project(ChuheExample LANGUAGES CXX)

# An installed Chuhe, unless -DCHUHE_URL names a git repository to take it from.
if(CHUHE_URL)
  include(FetchContent)
  FetchContent_Declare(Chuhe GIT_REPOSITORY ${CHUHE_URL} GIT_TAG HEAD)
  FetchContent_MakeAvailable(Chuhe)
else()
  find_package(Chuhe 0.1 REQUIRED)
endif()

add_executable(players players.cpp)
target_link_libraries(players PRIVATE Chuhe::record Chuhe::rules)
