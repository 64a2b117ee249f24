#pragma once

#include "common/cli/command_line.h"
#include "league/results/store.h"

// What the commands that read a database's games share.
namespace chuhe::league {

inline constexpr cli::Option kEngineFilter{"engine", "NAME", "only the games of this engine"};
inline constexpr cli::Option kOpponentFilter{"opponent", "NAME", "only the games against this engine"};
inline constexpr cli::Option kSideFilter{"side", "SIDE", "only those in which --engine had red (white) or black"};
inline constexpr cli::Option kOutcomeFilter{"outcome", "WORD", "win or loss, for --engine; draw, decisive, 1-0 or 0-1"};
inline constexpr cli::Option kEndingFilter{"ending", "WORD",
                                           "such as checkmate, repetition or time-loss; `fault` is any of the four"};

/// The database that the operand names. The output must be another file, and `extensions` suit it.
Result<Store> read_operand(cli::Arguments& arguments, std::initializer_list<std::string_view> extensions = {});

/// What the options above ask for.
Result<GameFilter> get_filter(const cli::Arguments& arguments, const Settings& settings);

}  // namespace chuhe::league
