// Under Wine, NAME.exe stands in for the Linux program NAME, such as sh, or for the script NAME.sh beside it. Wine can
// start such a program, but neither wait for it nor give it a pipe of Windows, so the streams pass through files.

#include <thread>

#include "common/core/strings.h"
#include "common/core/system.h"
#include "common/system/console.h"
#include "common/system/paths.h"
#include "common/system/windows/calls.h"
#include "tests/support/scratch.h"

namespace chuhe::test {
namespace {

std::string quoted_for_shell(const std::string& word) {
  std::string text = " '";
  for (const char c : with_host_paths(word)) text += c == '\'' ? R"('\'')" : std::string(1, c);
  return text + '\'';
}

void pass_input(const std::string& fifo) {
  Handle to;
  while (!(to = own(CreateFileW(to_wide(fifo).c_str(), GENERIC_WRITE, 0, nullptr, OPEN_EXISTING, 0, nullptr))))
    Sleep(2);
  while (!file_exists(fifo + "-opened")) Sleep(2);
  DWORD count = 0;
  for (std::string bytes; !(bytes = read_standard_input()).empty();)
    WriteFile(to.get(), bytes.data(), DWORD(bytes.size()), &count, nullptr);
}

void pass_output(const FileHandle& from, std::FILE* to) {
  char block[1 << 14];
  for (DWORD count = 0; ReadFile(handle_of(from.get()), block, sizeof block, &count, nullptr) && count > 0;)
    write_and_flush(to, {block, count});
}

int run(const std::vector<std::string>& words) {
  const std::string exe = with_slashes(program_path());
  const std::string self = exe.substr(0, exe.rfind('.'));
  std::string command = file_exists(self + ".sh") ? "sh" + quoted_for_shell(self + ".sh")
                                                  : quoted_for_shell(self.substr(self.rfind('/') + 1));
  for (const std::string& word : std::span(words).subspan(1)) command += quoted_for_shell(word);

  const Scratch streams;
  const FileHandle out = open_file(streams.write("out", ""), "rb").value();
  const FileHandle err = open_file(streams.write("err", ""), "rb").value();
  const std::string script =
      fmt::format(R"(exec >/dev/null 2>&1; unset WINELOADERNOEXEC; s={}; cd {} || exit
    mkfifo "$s/fifo"; {} <"$s/fifo" 9>"$s/fifo-opened" >"$s/out" 2>"$s/err"
    echo $? >"$s/end"; mv "$s/end" "$s/status")",
                  trim(quoted_for_shell(streams.path())), quoted_for_shell(absolute_path(".")), command);
  std::wstring line = to_wide(fmt::format(R"(sh "{}")", with_host_paths(streams.write("run", script))));
  STARTUPINFOW start{.cb = sizeof start};
  PROCESS_INFORMATION ignored;
  if (!CreateProcessW(LR"(Z:\bin\sh)", line.data(), nullptr, nullptr, FALSE, DETACHED_PROCESS, nullptr, nullptr, &start,
                      &ignored))
    return 127;
  std::thread(pass_input, streams.path("fifo")).detach();
  for (bool ended = false; !ended; Sleep(3)) {
    ended = file_exists(streams.path("status"));
    pass_output(out, stdout);
    pass_output(err, stderr);
  }
  return std::stoi(streams.read("status"));
}

}  // namespace
}  // namespace chuhe::test

int main(int argc, char** argv) {
  chuhe::prepare_standard_streams();
  return chuhe::test::run(chuhe::program_arguments(argc, argv));
}
