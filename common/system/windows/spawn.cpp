#include "common/system/windows/spawn.h"

#include <algorithm>

#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe {
namespace {

/// The inverse of how a program splits its command line. Backslashes are special only before a quote.
std::string quoted_argument(std::string_view word) {
  if (!word.empty() && word.find_first_of(" \t\n\v\"") == std::string_view::npos) return std::string(word);
  std::string text = "\"";
  std::size_t backslashes = 0;
  for (const char c : word) {
    if (c == '"') text.append(backslashes + 1, '\\');
    backslashes = c == '\\' ? backslashes + 1 : 0;
    text += c;
  }
  return text.append(backslashes, '\\') + '"';
}

std::wstring with_backslashes(std::string path) {
  std::ranges::replace(path, '/', '\\');
  return to_wide(path);
}

/// Windows hands a batch file's command line to cmd.exe, which would obey these characters.
Result<> check_batch_arguments(const Launch& launch, const std::string& path) {
  if (!to_lower(path).ends_with(".bat") && !to_lower(path).ends_with(".cmd")) return {};
  for (const std::string& word : launch.arguments)
    if (word.find_first_of("\"%&<>^|\r\n") != std::string::npos)
      return fail("{}: a batch file cannot be given the argument {}", printable(launch.program), in_quotes(word));
  return {};
}

Handle make_job() {
  Handle job = own(CreateJobObjectW(nullptr, nullptr));
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
  limits.BasicLimitInformation.LimitFlags =
      JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
  if (job && !SetInformationJobObject(job.get(), JobObjectExtendedLimitInformation, &limits, sizeof limits))
    job.reset();
  return job;
}

}  // namespace

Result<Spawned> spawn(const Launch& launch, const std::string& path, HANDLE input, HANDLE output, HANDLE errors) {
  if (const Result<> safe = check_batch_arguments(launch, path); !safe) return fail(safe.error());
  const auto refused = [&] {
    const DWORD cause = GetLastError();
    const bool is_foreign = cause == ERROR_BAD_EXE_FORMAT || cause == ERROR_EXE_MACHINE_TYPE_MISMATCH;
    return is_foreign ? fail("{}: not an executable file", printable(launch.program))
                      : fail("{}: {}", printable(launch.program), describe_windows_error(cause));
  };
  const std::wstring program = with_backslashes(path);
  std::wstring command = L'"' + program + L'"';
  for (const std::string& word : launch.arguments) command += L' ' + to_wide(quoted_argument(word));
  const std::wstring folder = with_backslashes(launch.folder);

  Handle job = make_job();
  if (!job) return refused();
  HANDLE jobs[] = {job.get()};
  HANDLE streams[] = {input, output, errors};
  for (const HANDLE stream : streams) SetHandleInformation(stream, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
  SIZE_T size = 0;
  InitializeProcThreadAttributeList(nullptr, 2, 0, &size);
  std::vector<std::byte> attributes(size);
  STARTUPINFOEXW start{.StartupInfo = {.cb = sizeof start,
                                       .dwFlags = STARTF_USESTDHANDLES,
                                       .hStdInput = input,
                                       .hStdOutput = output,
                                       .hStdError = errors},
                       .lpAttributeList = reinterpret_cast<LPPROC_THREAD_ATTRIBUTE_LIST>(attributes.data())};
  if (!InitializeProcThreadAttributeList(start.lpAttributeList, 2, 0, &size)) return refused();
  const std::unique_ptr<_PROC_THREAD_ATTRIBUTE_LIST, decltype(&DeleteProcThreadAttributeList)> list(
      start.lpAttributeList, DeleteProcThreadAttributeList);

  // The program is born in its job, so that there is no moment in which it could outlive us.
  constexpr DWORD_PTR kJobList = ProcThreadAttributeValue(13, FALSE, TRUE, FALSE);
  const DWORD priority = launch.niceness >= 15 ? IDLE_PRIORITY_CLASS
                         : launch.niceness > 0 ? BELOW_NORMAL_PRIORITY_CLASS
                                               : 0;
  // It inherits this mode, so that a missing DLL or a crash ends it, and opens no dialogue that waits for the user.
  SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX | SEM_NOOPENFILEERRORBOX);
  PROCESS_INFORMATION child;
  // With a hidden console of its own, it does not get our Ctrl-C.
  if (!UpdateProcThreadAttribute(list.get(), 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST, streams, sizeof streams, nullptr,
                                 nullptr) ||
      !UpdateProcThreadAttribute(list.get(), 0, kJobList, jobs, sizeof jobs, nullptr, nullptr) ||
      !CreateProcessW(program.c_str(), command.data(), nullptr, nullptr, TRUE,
                      CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT | priority, nullptr,
                      folder.empty() ? nullptr : folder.c_str(), &start.StartupInfo, &child))
    return refused();
  CloseHandle(child.hThread);
  return Spawned{std::move(job), own(child.hProcess)};
}

}  // namespace chuhe
