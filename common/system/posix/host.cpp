#include "common/system/host.h"

#include <array>
#include <cstdlib>

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/core/system.h"

namespace chuhe {

std::string host_name() {
  std::array<char, 256> name{};
  return gethostname(name.data(), name.size() - 1) == 0 ? name.data() : "";
}

unsigned available_processors() { return usable_processors(); }

std::tm local_time(std::time_t time) {
  std::tm parts{};
  localtime_r(&time, &parts);
  return parts;
}

std::tm utc_time(std::time_t time) {
  std::tm parts{};
  gmtime_r(&time, &parts);
  return parts;
}

std::string user_data_folder() {
  if (const char* chosen = std::getenv("XDG_DATA_HOME"); chosen && *chosen == '/') return chosen;
  const char* home = std::getenv("HOME");
  return std::string(home && *home ? home : ".") + "/.local/share";
}

void open_browser(const std::string& url) {
  // In a session of its own, the browser does not get our Ctrl-C.
  std::array<std::string, 4> words = {"sh", "-c", R"(setsid xdg-open "$0" </dev/null >/dev/null 2>&1 &)", url};
  std::array<char*, 5> pointers = {words[0].data(), words[1].data(), words[2].data(), words[3].data(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
  pid_t shell = 0;
  if (posix_spawnp(&shell, "sh", &actions, nullptr, pointers.data(), environ) == 0) waitpid(shell, nullptr, 0);
  posix_spawn_file_actions_destroy(&actions);
}

}  // namespace chuhe
