#pragma once

#include <map>

#include "engine/play/game/session.h"
#include "engine/play/library/bundle.h"
#include "engine/play/library/listed_game.h"

namespace chuhe::web_play {

using RulesOfGames = std::tuple<Xiangqi::Rules, Chess::Rules>;

/// The games that were opened together, as chapters, of which one is on the board. A chapter keeps its changes, and
/// their undo, while another is shown. A game by itself is a library of one.
class Library {
 public:
  Library(AnyGameState game, const RulesOfGames& rules, std::string name = "");
  /// `files` is the bundle that the chapters were read from.
  Library(std::string name, std::string files, std::vector<Chapter> chapters, const RulesOfGames& rules);

  const std::string& name() const { return name_; }
  /// Empty if there is only one chapter.
  const std::string& files() const { return files_; }
  std::size_t size() const { return chapters_.size(); }
  /// How many chapters `files` holds.
  std::size_t file_chapters() const { return file_chapters_; }
  bool is_restored(std::size_t index) const { return restored_[index]; }
  std::size_t index() const { return index_; }
  AnySession& session() { return sessions_.at(index_); }
  const AnySession& session() const { return sessions_.at(index_); }
  /// The chapter on the board, and all that differ from the files.
  const std::map<std::size_t, AnySession>& sessions() const { return sessions_; }
  /// Whether the user has neither opened nor entered anything that is worth keeping.
  bool is_empty() const;

  /// For a game that is kept elsewhere, so that looking at it adds nothing to the saved games.
  void save_only_if_changed() { restored_[index_] = false; }
  void show(std::size_t index);
  /// Puts a changed game in a chapter's place, or with `size()` after the last.
  void restore(std::size_t index, AnyGameState game);

  /// The chapters as they are now.
  const std::vector<Chapter>& chapters();
  ListedGame listed(std::size_t index) const;
  std::vector<std::size_t> find(const GameQuery& query);

 private:
  void open(std::size_t index, AnyGameState game);

  std::string name_;
  std::string files_;
  std::vector<Chapter> chapters_;
  std::size_t file_chapters_ = 0;
  RulesOfGames rules_;
  std::size_t index_ = 0;
  std::map<std::size_t, AnySession> sessions_;
  std::vector<bool> restored_;
  std::vector<std::string> search_keys_;  // made at the first search
};

}  // namespace chuhe::web_play
