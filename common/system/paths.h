#pragma once

#include <filesystem>
#include <string>
#include <vector>

// Inside the programs, a path is UTF-8 with `/` between its parts, on every system. These make it so at the edge.
namespace chuhe {

/// On Windows `\` separates a path's parts and escapes nothing, and the shell leaves wildcards to the program.
#ifdef _WIN32
inline constexpr bool kOnWindows = true;
#else
inline constexpr bool kOnWindows = false;
#endif

/// A path as the user or the system wrote it, in our form.
std::string with_slashes(std::string path);
/// Unlike `generic_string`, this keeps the two slashes of `//server/share`.
inline std::string path_text(const std::filesystem::path& path) { return with_slashes(path.string()); }

/// Without `.` and `..`. Links are not followed.
std::string absolute_path(const std::string& path);

/// The paths that match `*` and `?` in any part of the pattern, sorted, ignoring the case of ASCII letters. As in a
/// shell, a wildcard does not match a name's first dot, and a pattern that matches nothing stays as it is.
std::vector<std::string> expand_wildcards(const std::string& pattern);

/// Users' text as a part of a file's name: each character that some system forbids there becomes `_`.
std::string fit_for_file_name(std::string text);

}  // namespace chuhe
