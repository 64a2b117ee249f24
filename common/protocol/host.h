#pragma once

#include "common/protocol/replies.h"

// The host's side of UCCI and UCI: it writes commands, and reads replies.
namespace chuhe::protocol {

/// `ucci`, `uci` or `xboard`.
std::string_view to_string(Protocol protocol);
Result<Protocol> parse_protocol(std::string_view name);

std::string to_line(Protocol protocol, const SetOption& option);
std::string to_line(const SetPosition& position);
std::string to_line(const BanMoves& ban);
/// Writes the fields that are set, so the caller picks those that the engine's protocol has.
std::string to_line(const Go& go);

/// What a line says about a search. Engines spread these over several lines.
struct Thinking {
  std::optional<int> depth;
  std::optional<int> line_number;
  std::optional<Score> score;
  bool ucci_scale = false;  ///< the score is a bare number, where a horse is about 100
  std::optional<std::int64_t> milliseconds;
  std::optional<std::int64_t> nodes;
  Words line;
};

struct EngineName {
  std::string name;
};
struct HandshakeDone {};
struct Ready {};
/// Only XBoard has the rest: `feature` pairs, a claim that the game is over, and the rejection of a move or position.
struct Features {
  std::vector<std::pair<std::string, std::string>> pairs;
};
struct Claim {
  std::string text;
};

using Reply = std::variant<Unknown, EngineName, OptionDeclaration, HandshakeDone, Ready, Thinking, BestMove, Message,
                           Features, Claim>;

/// An unreadable value is left out. `pong` is `Ready`; XBoard's `resign` and `offer draw` are a `BestMove` without a
/// move.
Reply parse_reply(Protocol protocol, std::string_view line);

/// Reads the value of XBoard's `feature option`.
std::optional<OptionDeclaration> parse_xboard_option(std::string_view text);

}  // namespace chuhe::protocol
