#include "common/cli/desktop/desktop.h"
#include "league/cli/commands.h"

int main(int argc, char** argv) { return chuhe::cli::run_main(argc, argv, chuhe::league::run); }
