#include "treeview/schema.h"

#include "common/core/translation.h"

namespace chuhe::treeview {

const store::Schema& schema() {
  static constexpr std::string_view kSteps[] = {R"(
    CREATE TABLE search(method TEXT NOT NULL, engine TEXT NOT NULL, fen TEXT NOT NULL, go TEXT NOT NULL,
      best TEXT NOT NULL, reported_nodes INTEGER, nodes INTEGER NOT NULL);
    CREATE TABLE nodes(id INTEGER PRIMARY KEY, rows_below INTEGER, nodes INTEGER, level INTEGER, move TEXT, best TEXT,
      role INTEGER, number INTEGER, depth INTEGER, extension INTEGER, extended_by INTEGER, reduction INTEGER,
      shortened INTEGER, alpha INTEGER, beta INTEGER, static INTEGER, score INTEGER, ending INTEGER, measure INTEGER,
      last_quiet INTEGER, hash INTEGER, skipped TEXT);
    CREATE INDEX deep_nodes ON nodes(hash) WHERE depth >= 3;
    CREATE TABLE probes(id INTEGER PRIMARY KEY, rows_below INTEGER, nodes INTEGER, level INTEGER, move TEXT, best TEXT,
      lower INTEGER, lower_depth INTEGER, upper INTEGER, upper_depth INTEGER, twin INTEGER);
    CREATE TABLE roles(id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE rules(id INTEGER PRIMARY KEY, name TEXT NOT NULL);
    CREATE TABLE depths(depth INTEGER PRIMARY KEY, searches INTEGER, expanded INTEGER, moves INTEGER, cutoffs INTEGER,
      first_cutoffs INTEGER);
    CREATE TABLE yields(rule TEXT, depth INTEGER, tries INTEGER, successes INTEGER, nodes INTEGER);
  )"};
  static const store::Schema schema{msg("search tree"), 0x43685476 /* ChTv */, kSteps};
  return schema;
}

}  // namespace chuhe::treeview
