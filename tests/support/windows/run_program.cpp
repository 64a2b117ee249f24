#include "tests/support/run_program.h"

#include "common/core/system.h"
#include "tests/support/scratch.h"
#include "tests/support/windows/start.h"

namespace chuhe::test {

ProgramRun run_program(std::vector<std::string> words, std::string_view input, const std::string& folder) {
  const Scratch streams;
  const FileHandle in = open_file(streams.write("in", input), "rb").value();
  const FileHandle out = open_file(streams.path("out"), "wb").value();
  const FileHandle err = open_file(streams.path("err"), "wb").value();
  const int status =
      wait_for_exit(start_program(words, folder, handle_of(in.get()), handle_of(out.get()), handle_of(err.get())));
  return {status, streams.read("out"), streams.read("err")};
}

}  // namespace chuhe::test
