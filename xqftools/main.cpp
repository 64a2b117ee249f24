#include "xqftools/commands.h"
#include "xqftools/drop.h"

int main(int argc, char** argv) {
  using namespace chuhe;
  const std::string name = cli::started_as(argc, argv);
  return cli::run_main(argc, argv, std::bind_front(xqftools::run, name), {std::bind_front(xqftools::drop_jobs, name)});
}
