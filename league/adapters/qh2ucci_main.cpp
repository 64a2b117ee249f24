#include "common/core/system.h"
#include "league/adapters/adapter.h"

// The standard streams stay text, so that a host on Windows gets the line ends that it expects.
int main(int argc, char** argv) {
  return chuhe::league::run_adapter(chuhe::league::qh2ucci_command, chuhe::program_arguments(argc, argv));
}
