#pragma once

#include <memory>

#include "engine/train/gpu/interface.h"

// Puts the rules and positions into the GPU's form.
namespace chuhe::gpu {

std::unique_ptr<Tables> make_tables();
Start to_start(const Position<Xiangqi>& pos, bool play_to_mate);

}  // namespace chuhe::gpu
