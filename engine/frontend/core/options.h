#pragma once

#include <functional>
#include <vector>

#include "common/protocol/replies.h"

namespace chuhe::engine {

/// An engine option: how it is advertised, which values it takes, and what it does.
struct Option {
  /// The protocols whose handshake lists the option. It can be set under any of them.
  enum class Visibility : std::uint8_t { Everywhere, UcciOnly, UciOnly, Hidden };

  protocol::OptionDeclaration declaration;  ///< with the UCI name
  std::function<Result<>(std::string_view)> apply;
  Visibility visibility = Visibility::Everywhere;
  std::string ucci_name;  ///< empty if it is the UCI name in lower case without spaces

  static Option check(std::string name, bool& flag);
  static Option check(std::string name, bool initial, std::function<void(bool)> apply);
  static Option spin(std::string name, int initial, int min, int max, std::function<Result<>(int)> apply);
  /// `apply` gets the index of the choice.
  static Option combo(std::string name, protocol::Words choices, int initial, std::function<void(int)> apply);
  /// `<empty>` arrives as the empty string.
  static Option text(std::string name, std::function<Result<>(std::string_view)> apply);
  static Option button(std::string name, std::function<void()> press);

  Option ucci_only() && { return std::move(*this).with_visibility(Visibility::UcciOnly); }
  Option uci_only() && { return std::move(*this).with_visibility(Visibility::UciOnly); }
  Option hidden() && { return std::move(*this).with_visibility(Visibility::Hidden); }
  Option with_ucci_name(std::string name) &&;

 private:
  Option with_visibility(Visibility chosen) &&;
};

/// An engine's options. A name may be either protocol's, in any letter case, with or without spaces and underscores.
class Options {
 public:
  void add(Option option) { options_.push_back(std::move(option)); }
  /// Accepts these options without effect, since hosts send them even if they are not advertised.
  void ignore(std::initializer_list<std::string_view> names);

  std::vector<protocol::OptionDeclaration> declarations(protocol::Protocol protocol) const;
  /// A refused value leaves the option as it was.
  Result<> set(std::string_view name, std::string_view value) const;
  /// Sets an option that exists to its default.
  Result<> reset(std::string_view name) const { return set(name, find(name)->declaration.default_value); }

  /// Ignored names do not count.
  bool has(std::string_view name) const { return find(name) != nullptr; }
  bool is_button(std::string_view name) const;
  /// The UCI name of the option, whichever of its names is given.
  std::string key_of(std::string_view name) const;

 private:
  const Option* find(std::string_view name) const;

  std::vector<Option> options_;
  std::vector<std::string> ignored_;
};

}  // namespace chuhe::engine
