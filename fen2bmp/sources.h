#pragma once

#include <span>

#include "common/draw/scene.h"
#include "fen2bmp/plies.h"

// From FENs, files of FENs and game records to scenes.
namespace chuhe::fen2bmp {

inline constexpr std::size_t kMostScenes = 100'000;
inline constexpr std::size_t kLongestCaption = 1000;  ///< in bytes

/// Which positions to take, and how to caption them.
struct Selection {
  ReadOptions read;
  std::optional<std::int64_t> index;  ///< of the game or FEN in its file
  std::vector<MoveNumber> after;      ///< the chosen positions; if there are none, the last one
  std::optional<MoveNumber> from;     ///< with `every_move`: the first move to show
  bool every_move = false;            ///< up to the chosen position
  bool one_game = false;              ///< only a file's first game, unless `index` names another
  bool marks_last_move = true;
  bool draws_comments = true;  ///< their arrows and circles
  bool old_letters = false;    ///< Q is an advisor
  std::string moves;           ///< to play from each FEN, or from a record's chosen position
  Notation notation = Notation::Chinese;
  bool follows_script = false;         ///< Chinese is simplified or traditional as the record is, if that shows
  std::optional<std::string> caption;  ///< with fields such as {n}; if none, a FEN keeps the text on its line
};

/// An error or a warning about the input.
struct Message {
  Severity severity;
  std::string text;  ///< whole, with file and line
};

/// The scenes that were read, and the messages about them.
struct SceneList {
  std::vector<draw::Scene> scenes;
  std::vector<std::string> places;  ///< of each scene, for messages
  std::vector<bool> unchecked;      ///< of each scene: whether a breach of the rules is still to be reported
  std::vector<Message> messages;
};

/// An operand is a file, `-`, a FEN, `start` or `empty`. A fault costs only its own diagram, and leaves a message.
/// The error is for too many scenes.
Result<SceneList> read_scenes(std::span<const std::string> operands, const Selection& selection);

/// Valid UTF-8 without control characters, apart from line feeds.
std::string clean_text(std::string_view text);

}  // namespace chuhe::fen2bmp
