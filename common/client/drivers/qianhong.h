#pragma once

#include "common/client/drivers/driver.h"

namespace chuhe::client {

/// Starts a Qianhong engine, with `-plugin` added to its arguments.
Result<std::unique_ptr<ProtocolDriver<Xiangqi>>> start_qianhong_driver(const EngineSettings& settings,
                                                                       ProcessOptions process_options);

}  // namespace chuhe::client
