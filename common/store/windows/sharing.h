#pragma once

namespace chuhe::store {

/// SQLite forbids others to delete or rename its files, so it cannot open an `AtomicFile` or a `TemporaryFile`, whose
/// owner has that right. This makes it grant the right for such files. Others stay protected.
void let_sqlite_open_temporary_files();

}  // namespace chuhe::store
