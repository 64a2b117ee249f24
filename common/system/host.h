#pragma once

#include <ctime>
#include <string>

// The machine that the program runs on.
namespace chuhe {

/// Empty if the system does not tell.
std::string host_name();

/// How many processors this program may use; at least 1.
unsigned available_processors();

/// Unlike `std::localtime` and `std::gmtime`, these are safe on any thread.
std::tm local_time(std::time_t time);
std::tm utc_time(std::time_t time);

/// Where programs keep this user's data, such as `~/.local/share`. It need not exist.
std::string user_data_folder();

/// Shows a page in the user's browser, if there is one. The browser outlives this program.
void open_browser(const std::string& url);

}  // namespace chuhe
