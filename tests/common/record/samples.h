#pragma once

#include <string>
#include <vector>

// A file of each record format, made byte by byte.
namespace chuhe::test {

std::string u32(std::size_t value);
void put(std::string& bytes, std::size_t at, const std::string& part);

std::string plain_xqf();
std::string cbl();
std::string old_cbl(bool compressed = true);

/// These three and the other formats that hold a tree. Each has `{序} [h2e2 {中炮} h9g7] [g3g4]`, won by 红.
std::vector<std::string> tree_files();
/// Each has the moves h2e2 h9g7. The last three were saved by Black.
std::vector<std::string> server_files();

}  // namespace chuhe::test
