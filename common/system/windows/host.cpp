#include "common/system/host.h"

#include "common/core/system.h"
#include "common/system/paths.h"
#include "common/system/windows/calls.h"

namespace chuhe {

std::string host_name() {
  wchar_t name[256];
  DWORD length = DWORD(std::size(name));
  return GetComputerNameExW(ComputerNameDnsHostname, name, &length) ? from_wide({name, length}) : "";
}

unsigned available_processors() { return usable_processors(); }

std::tm local_time(std::time_t time) {
  std::tm parts{};
  localtime_s(&parts, &time);
  return parts;
}

std::tm utc_time(std::time_t time) {
  std::tm parts{};
  gmtime_s(&parts, &time);
  return parts;
}

std::string user_data_folder() {
  const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
  return folder != nullptr && *folder != L'\0' ? with_slashes(from_wide(folder)) : ".";
}

void open_browser(const std::string& url) {
  ShellExecuteW(nullptr, L"open", to_wide(url).c_str(), nullptr, nullptr, SW_SHOWNORMAL);
}

}  // namespace chuhe
