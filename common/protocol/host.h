#pragma once

#include "common/protocol/replies.h"

// The host's side of UCCI, UCI and XBoard: writing commands, and reading replies.
namespace chuhe::protocol {

/// `ucci`, `uci` or `xboard`.
std::string_view to_string(Protocol protocol);
Result<Protocol> parse_protocol(std::string_view name);

std::string to_line(Protocol protocol, const SetOption& option);
std::string to_line(const SetPosition& position);
std::string to_line(const BanMoves& ban);
/// Writes the fields that are set, so the caller picks those that the engine's protocol has.
std::string to_line(const Go& go);

/// What one `info` line says about a search. Engines spread these fields over several lines.
struct InfoLine {
  std::optional<int> depth;
  std::optional<int> line_number;
  std::optional<Score> score;
  bool ucci_scale = false;  ///< the score is a bare number, where a horse is about 100
  std::optional<std::int64_t> milliseconds;
  std::optional<std::int64_t> nodes;
  Words line;
};

/// `id name`.
struct EngineName {
  std::string name;
};
/// `ucciok` or `uciok`.
struct HandshakeDone {};
/// `readyok`, or XBoard's `pong`.
struct Ready {};
/// The pairs of an XBoard `feature` line.
struct Features {
  std::vector<std::pair<std::string, std::string>> pairs;
};
/// An XBoard engine's claim that the game is over, or its rejection of a move or position.
struct Claim {
  std::string text;
};

using Reply = std::variant<Unknown, EngineName, OptionDeclaration, HandshakeDone, Ready, InfoLine, BestMove, Message,
                           Features, Claim>;

/// Reads a line of an engine's output, and leaves out any value that is unreadable. XBoard's `resign` and
/// `offer draw` become a `BestMove` without a move.
Reply parse_reply(Protocol protocol, std::string_view line);

/// Reads the value of XBoard's `feature option`.
std::optional<OptionDeclaration> parse_xboard_option(std::string_view text);

}  // namespace chuhe::protocol
