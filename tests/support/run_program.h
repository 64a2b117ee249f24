#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace chuhe::test {

struct ProgramRun {
  int status = 0;  ///< 128 and the signal's number, if one ended it
  std::string out;
  std::string err;
};

/// Runs a program to its end, with `input` as its standard input. A name without a slash is looked up on PATH.
/// `folder` is where it runs, if given.
ProgramRun run_program(std::vector<std::string> words, std::string_view input = "", const std::string& folder = "");

}  // namespace chuhe::test
