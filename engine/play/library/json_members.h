#pragma once

#include <boost/json/array.hpp>
#include <boost/json/object.hpp>
#include <boost/json/parse.hpp>
#include <boost/json/serialize.hpp>
#include <boost/json/value.hpp>

// Reads JSON that may be damaged. What is missing, or of another type, reads as empty or as 0.
namespace chuhe::web_play {

namespace json = boost::json;

/// Null if the text is no JSON.
inline json::value parse_json(std::string_view text) {
  json::error_code ignored;
  return json::parse(text, ignored);
}

inline const json::value& member_of(const json::value& object, std::string_view name) {
  static const json::value none;
  const json::value* member = object.is_object() ? object.get_object().if_contains(name) : nullptr;
  return member ? *member : none;
}

inline const json::array& array_of(const json::value& value) {
  static const json::array none;
  return value.is_array() ? value.get_array() : none;
}

inline const json::value& element_of(const json::value& array, std::size_t index) {
  static const json::value none;
  return index < array_of(array).size() ? array.get_array()[index] : none;
}

inline std::string text_of(const json::value& value) {
  return value.is_string() ? std::string(value.get_string()) : "";
}
inline bool is_true(const json::value& value) { return value.is_bool() && value.get_bool(); }

/// Brought within 0 and `most`.
inline std::int64_t number_of(const json::value& value, std::int64_t most = std::int64_t(1) << 53) {
  return value.is_int64() ? std::clamp<std::int64_t>(value.get_int64(), 0, most) : 0;
}

}  // namespace chuhe::web_play
