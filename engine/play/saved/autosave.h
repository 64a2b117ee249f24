#pragma once

#include "engine/play/saved/saved_games.h"

namespace chuhe::web_play {

/// The start of the name of a bundle's entry, for `save_opened`.
std::string entry_name_for(std::string_view bundle);

/// Keeps one library's entry up to date, writing only what has changed. If another tab has changed or deleted the
/// entry meanwhile, the library goes into a new one, so that neither tab's work is lost.
class Autosave {
 public:
  /// For a library that has no entry yet.
  explicit Autosave(Store& store) : store_(&store) {}
  /// For one that has just been loaded.
  Autosave(Store& store, std::string entry, EntryIndex index, const Library& library);

  const std::string& entry() const { return entry_; }
  /// Why the last save failed.
  const std::string& failure() const { return failure_; }
  bool has_unsaved_changes(const Library& library) const;
  /// False if another tab has changed or deleted it.
  bool is_entry_ours() const;
  bool is_entry_deleted() const;

  /// Saves the files that were just opened. Opening the same ones again adds no entry, unless that has been changed.
  void save_opened(const Library& library, std::string_view stem);
  /// Makes it the latest entry, and saves the place, unless another tab has changed it.
  void touch(const Library& library);
  /// Saves the games that have changed. Returns whether they went into a copy.
  bool save_changes(const Library& library);
  /// Also saves the place and the running clock, unless they are saved already.
  void save_place(const Library& library);
  /// Removes the entry, unless another tab has changed it.
  void discard();

 private:
  std::vector<std::size_t> unsaved_chapters(const Library& library) const;
  void start_entry(std::string entry);
  Result<> write(const Library& library);
  void note(const Result<>& written) { failure_ = written ? "" : written.error().message; }

  Store* store_;
  std::string entry_;
  EntryIndex index_;
  bool is_stored_ = false;  // the entry has an index
  bool has_files_ = false;
  std::map<std::size_t, std::uint32_t> versions_;  // of the chapters that have a file of their own
  std::string failure_;
};

}  // namespace chuhe::web_play
