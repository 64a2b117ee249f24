#pragma once

#include <map>
#include <string>

#include "common/core/result.h"

namespace chuhe::web_play {

/// An action's parameters, whose numbers are known to be in range.
class Parameters {
 public:
  using Map = std::map<std::string, std::string, std::less<>>;

  /// Fails for a number that is out of range, which only another client than the page can send.
  static Result<Parameters> check(Map given);

  bool has(std::string_view name) const { return given_.contains(name); }
  /// What is missing is empty, 0 or false.
  std::string_view text(std::string_view name) const;
  int number(std::string_view name) const;
  bool flag(std::string_view name) const { return text(name) == "true"; }

 private:
  explicit Parameters(Map given) : given_(std::move(given)) {}

  Map given_;
};

}  // namespace chuhe::web_play
