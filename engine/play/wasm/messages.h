#pragma once

#include "engine/play/jobs/job.h"

// Jobs and reports as the JSON that passes between the two workers of one page. Both ends are of the same build.
namespace chuhe::web_play {

std::string to_message(const Job& job);
std::string to_message(const Report& report);
Job job_from_message(std::string_view message);
Report report_from_message(std::string_view message);

}  // namespace chuhe::web_play
