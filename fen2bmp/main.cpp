#include "fen2bmp/command.h"
#include "fen2bmp/drop.h"

int main(int argc, char** argv) {
  using namespace chuhe;
  return cli::run_main(argc, argv, [](auto words) { return cli::run(fen2bmp::command(), "fen2bmp", words); },
                       {fen2bmp::drop_jobs});
}
