#include "league/adapters/adapter.h"

int main(int argc, char** argv) {
  return chuhe::league::run_adapter(chuhe::league::qh2ucci_command, {argv, argv + argc});
}
