#pragma once

#include <cstddef>

// Windows has no iconv, and its own code pages read some codes otherwise. This one, by the tables of code_page.h,
// gives the results of the build machine's. One of the two encodings must be UTF-8.

using iconv_t = void*;

iconv_t iconv_open(const char* to, const char* from);
std::size_t iconv(iconv_t converter, char** input, std::size_t* input_left, char** output, std::size_t* output_left);
int iconv_close(iconv_t converter);
