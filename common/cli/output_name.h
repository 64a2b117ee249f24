#pragma once

#include <initializer_list>
#include <string_view>

#include "common/core/result.h"

namespace chuhe::cli {

/// Refuses an output file whose extension belongs to another known kind of file, such as `.docx`, `.png` or `.obk`.
/// `own` has the extensions that suit what is written, in lower case and with the dot; the message offers the first.
/// A name with no extension, with `.txt` or with an unknown one passes, and so does `-`.
Result<> check_output_name(std::string_view path, std::initializer_list<std::string_view> own);

/// For an output that can be any kind of text: refuses only the extensions of binary files.
Result<> check_text_output_name(std::string_view path);

}  // namespace chuhe::cli
