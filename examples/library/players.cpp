#include "common/record/reader.h"

// Lists the games of a file in any format: players, and the number of moves.
int main(int argc, char** argv) {
  const auto read = chuhe::read_records(argc > 1 ? argv[1] : "-", {}, [](const chuhe::RecordEntry& entry) {
    const auto* game = entry.record ? std::get_if<chuhe::Record<chuhe::Xiangqi>>(&*entry.record) : nullptr;
    if (game) fmt::print("{} - {}: {} moves\n", game->tags["Red"], game->tags["Black"], entry.move_count());
    return true;
  });
  if (!read) fmt::print(stderr, "{}\n", read.error().message);
  return read ? 0 : 1;
}
