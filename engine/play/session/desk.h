#pragma once

#include "engine/play/saved/autosave.h"
#include "engine/play/session/config.h"
#include "engine/play/session/game_actions.h"

namespace chuhe::web_play {

/// The library that a tab has open, kept saved, and the actions that put another in its place.
class Desk {
 public:
  Desk(const PlayConfig& config, Store& store);

  const PlayConfig& config() const { return config_; }
  Store& store() const { return store_; }
  /// Fails if there is none.
  Result<const ReferenceGames*> database() const;
  Library& library() { return library_; }
  const Library& library() const { return library_; }
  const std::string& entry() const { return autosave_.entry(); }
  std::string storage_failure() const;
  /// Whether another tab has saved a later version of the entry.
  bool is_behind() const { return !entry().empty() && !autosave_.is_entry_ours() && !autosave_.is_entry_deleted(); }
  bool is_blank() const { return is_blank_; }
  /// Changes when another library is opened.
  std::uint32_t library_number() const { return library_number_; }

  /// Saves what has changed. Returns whether it went into a copy, because another tab had changed the entry.
  bool save_changes();
  void save_place();

  Result<> start(const Call& call);
  Result<> new_game(const Call& call);
  Result<> rematch(const Call& call);
  Result<> study(const Call& call);
  Result<> open(const Call& call);
  Result<> set_up(const Call& call);
  Result<> show_chapter(const Call& call);
  Result<> open_found(const Call& call);
  Result<> open_saved(const Call& call);
  Result<> delete_saved(const Call& call);

 private:
  Library empty_library(GameKind game) const;
  bool may_leave(const Call& call) const;
  void replace(Library next);
  Result<> play(AnyRecord record, const MatchSettings& settings, const Call& call);
  Result<> load(std::string_view entry, const EntryIndex& index, const Call& call);
  int analysis_lines() const;

  const PlayConfig& config_;
  Store& store_;
  Library library_;
  Autosave autosave_;
  bool is_blank_ = true;
  std::string deleted_entry_;  // set while the entry on the board is known to be gone
  std::uint32_t library_number_ = new_serial_number();
};

/// The moves up to a ply of the line in view, without their notes. The repetition rule needs them all.
AnyRecord line_in_view(const AnySession& session, int plies);

}  // namespace chuhe::web_play
