#include "treeview/record/tree_writer.h"

#include <utility>

#include "common/core/strings.h"
#include "common/core/system.h"

namespace chuhe::treeview {
namespace {

Result<> check_replaceable(const std::string& path) {
  if (path.empty() || path == "-") return fail("a search tree needs a file to be written to");
  const std::optional<FileStatus> status = file_status(path);
  if (!status) return {};
  if (!status->regular) return fail("{}: not a regular file", printable(path));
  if (status->size == 0) return {};
  const auto old = store::Database::open(path, schema(), store::Access::Read);
  return old ? Result<>() : fail("{}, so it is not replaced", old.error().message);
}

std::optional<std::string_view> unless_empty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

void save_names(store::Database& database, std::string_view table, std::span<const std::string_view> names) {
  store::Statement insert = database.prepare(fmt::format("INSERT INTO {} VALUES (?, ?)", table));
  for (std::size_t id = 0; id < names.size(); ++id) insert.run(id, names[id]);
}

}  // namespace

Result<std::unique_ptr<TreeWriter>> TreeWriter::create(const std::string& path) {
  Result<AtomicFile> file = check_replaceable(path).and_then([&] { return AtomicFile::create(path); });
  if (!file) return fail(file.error());
  Result<store::Database> database = store::Database::open(file->temporary_path(), schema(), store::Access::Create);
  if (!database) return fail(database.error());
  // A file that is not finished is thrown away, so it needs no journal. The cache, of 64 MB, is for the index.
  database->execute("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -64000");
  database->begin();
  return std::make_unique<TreeWriter>(path, std::move(*file), std::move(*database));
}

TreeWriter::TreeWriter(std::string path, AtomicFile file, store::Database database)
    : path_(std::move(path)),
      file_(std::move(file)),
      database_(std::move(database)),
      insert_(database_.prepare("INSERT INTO nodes VALUES (NULL,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?,?)")),
      open_(trace::kDeepestLevel + 2) {}

Result<> TreeWriter::add(const trace::Node& node) {
  if (node.level < last_level_ - 1) return fail("the node at level {} has no parent", last_level_);
  const bool stands_alone = node.role == trace::Role::Root || node.role == trace::Role::Solver;
  if (stands_alone != (node.level == 0))
    return fail("level {} cannot have the role {}", node.level, to_string(node.role));
  last_level_ = node.level;

  const SubtreeSize below = std::exchange(open_[node.level + 1], {});
  const std::int64_t nodes = below.nodes + node.counted();
  open_[node.level].rows += below.rows + 1;
  open_[node.level].nodes += nodes;
  nodes_ += node.counted();
  statistics_.add(node, nodes);

  skips_.clear();
  append_skips(skips_, node.skipped);
  insert_.run(below.rows, nodes, node.level, unless_empty(node.move), unless_empty(node.best), int(node.role),
              node.number, node.depth, node.extension, int(node.extended_by), node.reduction, node.shortened,
              node.alpha, node.beta, node.evaluation, node.score, int(node.ending), node.measure, node.last_quiet,
              node.hash, unless_empty(trim(skips_)));
  return {};
}

void TreeWriter::add(const std::vector<ProbedNode>& tree) {
  std::vector<std::int64_t> sizes(tree.size(), 1);
  for (std::size_t index = tree.size(); index-- > 0;)
    for (std::size_t child = 0; child < tree[index].children; ++child)
      sizes[index] += sizes[tree[index].first_child + child];

  std::vector<Id> ids(tree.size(), sizes.front());
  std::vector<int> levels(tree.size());
  for (std::size_t index = 0; index < tree.size(); ++index) {
    Id last = ids[index] - sizes[index];
    for (std::size_t child = tree[index].first_child; child < tree[index].first_child + tree[index].children; ++child) {
      ids[child] = last += sizes[child];
      levels[child] = levels[index] + 1;
    }
  }

  std::vector<std::size_t> by_id(tree.size());
  for (std::size_t index = 0; index < tree.size(); ++index) by_id[ids[index] - 1] = index;
  store::Statement insert = database_.prepare("INSERT INTO probes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const std::size_t index : by_id) {
    const auto& [move, entry, first_child, children, transposition] = tree[index];
    const auto given = [](const TtEntry::Bound& bound, int value) {
      return bound.depth < 0 ? std::nullopt : std::optional(value);
    };
    insert.run(ids[index], sizes[index] - 1, sizes[index], levels[index], unless_empty(move), unless_empty(entry.best),
               given(entry.lower, entry.lower.score), given(entry.lower, entry.lower.depth),
               given(entry.upper, entry.upper.score), given(entry.upper, entry.upper.depth),
               transposition ? std::optional(ids[*transposition]) : std::nullopt);
  }
  nodes_ = sizes.front();
}

Result<> TreeWriter::status() const {
  // The user knows the file by its final name.
  return database_.status().map_error(
      [&](const Error& error) { return Error{printable(path_) + error.message.substr(database_.path().size())}; });
}

Result<> TreeWriter::commit(const SearchFacts& facts) {
  if (last_level_ != 0) return fail("the engine's trace ends in the middle of a node");
  database_.prepare("INSERT INTO search VALUES (?, ?, ?, ?, ?, ?, ?)")
      .run(to_string(facts.method), facts.engine, facts.fen, facts.limit, facts.best, facts.reported_nodes, nodes_);
  save_names(database_, "roles", trace::kRoleNames);
  save_names(database_, "rules", trace::kRuleNames);
  statistics_.save(database_);
  return database_.commit() ? file_.commit() : status();
}

}  // namespace chuhe::treeview
