#include "xqftools/destination.h"

#include <set>
#include <unordered_map>
#include <utility>

#include "common/cli/output.h"
#include "common/core/strings.h"

namespace chuhe::xqftools {
namespace {

/// Tells whether a path leads to one of the inputs. The inputs are examined only if such a path exists.
class InputIdentities {
 public:
  explicit InputIdentities(const cli::Inputs& inputs) : inputs_(inputs) {}

  bool includes(const std::string& path) {
    const auto identity = cli::identify(path);
    if (!identity) return false;
    if (identities_.empty())
      for (const cli::InputFile& input : inputs_.files)
        identities_.insert(cli::identify(input.path).value_or(FileIdentity()));
    return identities_.contains(*identity);
  }

 private:
  const cli::Inputs& inputs_;
  std::set<FileIdentity> identities_;
};

/// An output file that is opened when its first game arrives. After an error it is never committed.
class GameFile {
 public:
  explicit GameFile(Binding binding) : binding_(std::move(binding)) {}

  template <class MakePath>
  Result<> add(const ConvertedGame& game, MakePath make_path) {
    if (failed_) return {};
    Result<> done = output_ ? Result<>() : make_path().and_then([&](const std::string& path) {
      return Binder::open(path, binding_).map([&](std::unique_ptr<Binder> opened) { output_ = std::move(opened); });
    });
    if (done) done = output_->add(game);
    failed_ = !done;
    ++count_;
    return done;
  }

  /// Puts the file in place, and adds its games to `written`. The next `add` opens another file.
  Result<> commit(std::size_t& written, const std::optional<FileGuard>& guard = {}) {
    const auto put_in_place = [&] { return output_->commit(); };
    Result<> done = !output_ || failed_ ? Result<>() : guard ? guard->replace(put_in_place) : put_in_place();
    if (done && !failed_) written += count_;
    abandon();
    return done;
  }

  void abandon() {
    output_.reset();
    failed_ = false;
    count_ = 0;
  }

 private:
  Binding binding_;
  std::unique_ptr<Binder> output_;
  std::size_t count_ = 0;
  bool failed_ = false;
};

/// Writes all games to one file, or to the standard output.
class OneFileDestination : public Destination {
 public:
  explicit OneFileDestination(Binding binding) : binding_(std::move(binding)) {}

  Result<> open(const std::string& path) {
    return Binder::open(path, binding_).map([&](std::unique_ptr<Binder> opened) { binder_ = std::move(opened); });
  }

  Result<> add(const ConvertedGame& game) override {
    ++games_;
    return binder_->add(game);
  }

  Result<> finish() override { return binder_->commit(); }
  bool is_one_file() const override { return true; }

 private:
  Binding binding_;
  std::unique_ptr<Binder> binder_;
};

/// Writes a file for each input, or for each game, below a folder.
class FolderDestination : public Destination {
 public:
  FolderDestination(const std::string& folder, const cli::Inputs& inputs, const Binding& binding, bool file_per_game)
      : folder_(folder.ends_with('/') ? folder : folder + '/'),
        inputs_(inputs),
        input_identities_(inputs),
        extension_(extension_of(binding.format)),
        file_per_game_(file_per_game),
        file_(binding) {}

  Result<> add(const ConvertedGame& game) override {
    if (!file_per_game_) return file_.add(game, [&] { return claim_path(game.file, ""); });
    if (game.index > 1) {
      const Result<> first = release_first_game(true);
      const Result<> written = write_alone(game, true);
      return first ? written : first;
    }
    // The first game waits, because its file gets a number only if the input has more games.
    first_bytes_ = game.bytes;
    first_game_ = game;
    first_game_->bytes = first_bytes_;
    return {};
  }

  Result<> end_file(std::size_t /*file*/, const cli::FileReport& report) override {
    return file_per_game_ ? release_first_game(report.games > 1) : file_.commit(games_);
  }

 private:
  Result<> release_first_game(bool numbered) {
    const std::optional<ConvertedGame> game = std::exchange(first_game_, std::nullopt);
    return game ? write_alone(*game, numbered) : Result<>();
  }

  Result<> write_alone(const ConvertedGame& game, bool numbered) {
    const Result<> added =
        file_.add(game, [&] { return claim_path(game.file, numbered ? fmt::format("-{:04}", game.index) : ""); });
    const Result<> committed = file_.commit(games_);
    return added ? committed : added;
  }

  /// `a.xqf` gives `a.pgn`; if that is taken, `a~2.pgn` and so on. Case is ignored, as many file systems do.
  Result<std::string> claim_path(std::size_t file, std::string_view suffix) {
    const cli::InputFile& input = inputs_.files[file];
    std::string_view stem = input.path == "-" ? "stdin" : input.relative();
    if (const std::size_t dot = stem.find_last_of("./"); dot != std::string_view::npos && dot > 0 && stem[dot] == '.')
      stem = stem.substr(0, dot);
    const std::string base = fmt::format("{}{}{}", folder_, stem, suffix);
    const std::string plain = base + std::string(extension_);
    if (const auto identity = cli::identify(plain); identity && identity == cli::identify(input.path))
      return fail("{}: error: its output would replace it; use --in-place, or another folder",
                  printable(input.display_name()));
    std::size_t& uses = uses_[to_lower(plain)];
    for (;;) {
      std::string path = ++uses == 1 ? plain : fmt::format("{}~{}{}", base, uses, extension_);
      const bool unused = uses == 1 || uses_[to_lower(path)]++ == 0;
      if (unused && !input_identities_.includes(path) && !cli::is_folder(path)) return path;
    }
  }

  std::string folder_;
  const cli::Inputs& inputs_;
  InputIdentities input_identities_;
  std::string_view extension_;
  bool file_per_game_;
  std::unordered_map<std::string, std::size_t> uses_;
  GameFile file_;
  std::optional<ConvertedGame> first_game_;
  std::string first_bytes_;
};

/// Replaces each input file by its conversion.
class InPlaceDestination : public Destination {
 public:
  explicit InPlaceDestination(const cli::Inputs& inputs) : inputs_(inputs) {}

  Result<> add(const ConvertedGame& game) override {
    return file_.add(game, [&] { return Result<std::string>(inputs_.files[game.file].path); });
  }

  void note_loss() override { lossy_ = true; }

  Result<> end_file(std::size_t file, const cli::FileReport& report) override {
    // Even a warning can stand for text that was replaced or passed over.
    const bool lossy = std::exchange(lossy_, false) || report.has_faults;
    if (report.format == RecordFormat::Pgn && !lossy) return file_.commit(games_, report.guard);
    file_.abandon();
    const cli::InputFile& input = inputs_.files[file];
    if (!report.format || (report.format != RecordFormat::Pgn && !input.named)) return {};
    const std::string name = printable(input.display_name());
    if (report.format != RecordFormat::Pgn) return fail("{}: error: left as it is, since it is not PGN", name);
    return fail("{}: error: left as it is, since rewriting it could lose something", name);
  }

 private:
  const cli::Inputs& inputs_;
  GameFile file_{OutputFormat::Pgn};
  bool lossy_ = false;
};

}  // namespace

Result<> Destination::add_record(const AnyRecord& record, const WriteOptions& options) {
  const std::size_t index = games_ + 1;
  const std::string prefix = games_ == 0 ? prefix_of_file(options) : "";
  return write_for_binder(record, options, {.index = index}).and_then([&](const WrittenRecord& written) {
    return add({0, index, prefix, written.bytes, std::make_shared<const AnyRecord>(record)});
  });
}

DestinationResult to_one_file(const std::string& path, const cli::Inputs& inputs, const Binding& binding) {
  if (path != "-" && InputIdentities(inputs).includes(path))
    return fail("{} is also an input; write elsewhere, or rewrite it with 'convert --in-place'", in_quotes(path));
  auto destination = std::make_unique<OneFileDestination>(binding);
  if (const Result<> opened = destination->open(path); !opened) return fail(opened.error());
  return destination;
}

DestinationResult to_folder(const std::string& folder, const cli::Inputs& inputs, const Binding& binding,
                            bool file_per_game) {
  if (!cli::is_folder(folder) && cli::identify(folder.substr(0, folder.find_last_not_of('/') + 1)))
    return fail("{} is not a folder", in_quotes(folder));
  return std::make_unique<FolderDestination>(folder, inputs, binding, file_per_game);
}

DestinationResult to_same_files(const cli::Inputs& inputs) {
  for (const cli::InputFile& input : inputs.files)
    if (input.path == "-") return fail("the standard input cannot be rewritten in place");
  return std::make_unique<InPlaceDestination>(inputs);
}

}  // namespace chuhe::xqftools
