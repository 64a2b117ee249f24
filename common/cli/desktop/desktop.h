#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// A tool's `main`, and what it does when it is started from the desktop: by a double click, or by dropping files on it.
namespace chuhe::cli {

/// A command line without the program's name.
using Words = std::vector<std::string>;

/// Chooses the names of a drop's outputs, so that nothing is overwritten.
class FreeNames {
 public:
  /// `a/b.xqf` and `.pgn` give `a/b.pgn`, or if that is taken `a/b (2).pgn`, and so on. An ending such as `-pgn/` gives
  /// a folder. `b.png` is also taken if there is a numbered `b-1.png`.
  std::string beside(const std::string& input, std::string_view ending);

 private:
  std::vector<std::string> given_;
};

/// What a tool does for the files and folders that are dropped on it, or for none after a double click.
struct Desktop {
  /// The command lines to run. If there is none, the tool says how it is used.
  std::function<std::vector<Words>(std::span<const std::string> paths)> jobs;
  /// Whether the window may close after a success, as a server's does.
  bool closes_window = false;
};

/// Whether the words can be those of a drop: each is the absolute path of something that exists.
bool can_be_drop(std::span<const std::string> words);

/// The name under which the program was started, in lower case, without folder and extension.
std::string started_as(int argc, char** argv);

/// All of a tool's `main`. `run` gets a command line, and gives the exit status.
int run_main(int argc, char** argv, const std::function<int(std::span<const std::string>)>& run,
             const Desktop& desktop = {});

}  // namespace chuhe::cli
