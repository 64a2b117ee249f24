// The same search once more, with the tracer's calls compiled in. In a file of its own, it cannot affect what the
// compiler inlines in the untraced search.

#include "engine/search/worker/root.h"

namespace chuhe::engine {

template void Worker<Xiangqi>::search_multi_pv<true>(int);
template void Worker<Chess>::search_multi_pv<true>(int);
template void Worker<Promotion>::search_multi_pv<true>(int);

}  // namespace chuhe::engine
