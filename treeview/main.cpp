#include "common/cli/desktop/desktop.h"
#include "treeview/cli/commands.h"

int main(int argc, char** argv) {
  using namespace chuhe;
  return cli::run_main(argc, argv, [](auto words) { return cli::run(treeview::program(), words); });
}
