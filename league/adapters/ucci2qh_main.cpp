#include "league/adapters/adapter.h"

int main(int argc, char** argv) {
  return chuhe::league::run_adapter(chuhe::league::ucci2qh_command, {argv, argv + argc});
}
