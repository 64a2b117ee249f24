/* A plug-in with the fault that the build chooses. */

#include "engine/eval/plugin_api.h"

static int32_t evaluate(void* state, const ChuhePosition* position, int32_t alpha, int32_t beta) {
  (void)state, (void)alpha, (void)beta;
  return position->side_to_move == 0 ? INT32_MAX : INT32_MIN;
}

const ChuheEvaluation* chuhe_evaluation(void) {
  static const ChuheEvaluation kEvaluation = {ODD_VERSION, "Odd\nbestmove", "chess", 0, 0, evaluate};
  return &kEvaluation;
}
