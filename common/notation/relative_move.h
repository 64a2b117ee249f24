#pragma once

#include "common/notation/diagram.h"

namespace chuhe {

/// A Xiangqi move as its player sees it. Chinese notation and WXF are two spellings of this.
struct RelativeMove {
  /// How the piece is told from others of its kind on a file.
  enum class Place : std::uint8_t {
    Any,
    Front,
    Middle,
    Rear,
    Ordinal,  ///< from the front of `file`; without one, through all files that hold several, from the mover's right
  };
  enum class Direction : std::uint8_t { Forward, Back, Sideways, Promote };

  Xiangqi::PieceType type = Xiangqi::PieceType::None;
  Place place = Place::Any;
  std::uint8_t ordinal = 0;  ///< from 1
  std::uint8_t file = 0;     ///< 1-9 from the mover's right; 0 if not given
  Direction direction = Direction::Forward;
  std::uint8_t number = 0;  ///< ranks for a straight move along a file, else the target's file; 0 to promote

  bool operator==(const RelativeMove&) const = default;
};

/// The standard description of a legal move.
RelativeMove to_relative(const Diagram<Xiangqi>& pos, Xiangqi::Move move);

/// The legal moves that fit, the front piece's first. The file alone may name one of several pieces on it.
Candidates<Xiangqi> find_moves(const Diagram<Xiangqi>& pos, const RelativeMove& wanted);

/// Why no legal move fits.
std::string explain_illegal(const Diagram<Xiangqi>& pos, const RelativeMove& wanted);

}  // namespace chuhe
