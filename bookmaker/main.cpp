#include "bookmaker/cli/commands.h"
#include "bookmaker/drop.h"

int main(int argc, char** argv) {
  using namespace chuhe;
  return cli::run_main(argc, argv, [](auto words) { return cli::run(bookmaker::program(), words); },
                       {bookmaker::drop_jobs});
}
