#pragma once

#include <span>

namespace chuhe {

/// A Chinese character, and the one that stands for all its simplified, traditional and regional forms.
struct ScriptForm {
  char32_t form;
  char32_t key;
};

/// In order of `form`. make_script_table.cpp writes it from OpenCC's dictionaries when the project is built.
std::span<const ScriptForm> script_table();

}  // namespace chuhe
