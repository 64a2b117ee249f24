// The same search once more, with the tracer's calls compiled in. In a file of its own, it cannot sway what the
// compiler inlines in the usual one.

#include "engine/search/worker/root.h"

namespace chuhe::engine {

template void Worker<Xiangqi>::search_lines<true>(int);
template void Worker<Chess>::search_lines<true>(int);
template void Worker<Promotion>::search_lines<true>(int);

}  // namespace chuhe::engine
