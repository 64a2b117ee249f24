#pragma once

#include <functional>
#include <vector>

#include "common/protocol/replies.h"

namespace chuhe::engine {

/// An option's one declaration: how it is advertised, which values it takes, and what it does.
struct Option {
  enum class Audience : std::uint8_t { Both, Ucci, Uci, Nobody };

  protocol::OptionDeclaration declaration;  ///< UCCI's name is this one in lower case without spaces
  std::function<Result<>(std::string_view)> apply;
  Audience audience = Audience::Both;
  std::string ucci_name;  ///< where it is another

  static Option check(std::string name, bool& flag);
  static Option check(std::string name, bool initial, std::function<void(bool)> apply);
  static Option spin(std::string name, int initial, int min, int max, std::function<Result<>(int)> apply);
  /// `apply` gets the place of the choice.
  static Option combo(std::string name, protocol::Words choices, int initial, std::function<void(int)> apply);
  /// `<empty>` arrives as the empty string.
  static Option text(std::string name, std::function<Result<>(std::string_view)> apply);
  static Option button(std::string name, std::function<void()> press);

  Option only_for(Audience chosen) &&;
  Option in_ucci(std::string name) &&;
};

/// Every option can be set under either protocol's name, in any letter case, with or without spaces and underscores.
class Options {
 public:
  void add(Option option) { options_.push_back(std::move(option)); }
  /// Hosts send these whether or not they are advertised.
  void ignore(std::initializer_list<std::string_view> names);

  std::vector<protocol::OptionDeclaration> declarations(protocol::Protocol protocol) const;
  /// A refused value leaves the option as it was.
  Result<> set(std::string_view name, std::string_view value) const;
  /// Sets an option that exists to its default.
  Result<> reset(std::string_view name) const { return set(name, find(name)->declaration.default_value); }

  /// Ignored names do not count.
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool is_button(std::string_view name) const;
  /// The one spelling for all of an option's names.
  std::string key_of(std::string_view name) const;

 private:
  const Option* find(std::string_view name) const;

  std::vector<Option> options_;
  std::vector<std::string> ignored_;
};

}  // namespace chuhe::engine
