#pragma once

#include <optional>

#include "tests/support/run_program.h"

namespace chuhe::test {

/// What goes wrong around a command.
struct Mishap {
  std::optional<std::size_t> memory;     ///< a cap on its address space, in bytes
  std::optional<std::size_t> file_size;  ///< the same on each file that it writes
  bool ignores_size_signal = false;      ///< so that a write past the cap fails, as on a full disk
  bool closed_pipe = false;              ///< as its standard output
  bool unprivileged = false;             ///< permissions hold for it, even if it is root's
  int signal = 0;
  int changes_before_signal = 0;  ///< to the files of its folder: it is traced, and gets the signal just after the last
};

struct ShellRun : ProgramRun {
  bool signalled = false;
};

/// The status of a command whose mishap this system does not allow.
inline constexpr int kCannotArrange = 125;

/// Runs a line of the shell in a folder. Our programs are on its PATH, and $STORED is the newest folder of
/// tests/stored.
ShellRun run_shell(const std::string& line, const std::string& folder, const Mishap& mishap = {});

}  // namespace chuhe::test
