/* An evaluation plug-in for Chuhe: material, and a bonus for pieces that go forward.

     cc -shared -fPIC -O2 -I FOLDER_OF_THE_HEADERS advance.c -o libadvance.so */

#include <ctype.h>

#include "engine/eval/plugin_api.h"

enum { kMostForAdvance = 400 };

/* By FEN letter, for Red or White. */
typedef struct {
  int worth[128];
  int per_rank[128];
} Tables;

static void set_piece(Tables* tables, char letter, int worth, int per_rank) {
  tables->worth[(int)letter] = worth;
  tables->worth[tolower(letter)] = -worth;
  tables->per_rank[(int)letter] = per_rank;
  tables->per_rank[tolower(letter)] = -per_rank;
}

/* The phase of the game is judged once, at the root. */
static void pre_evaluate(void* state, const ChuhePosition* root) {
  const int chess = root->files == 8;
  int pieces = 0;
  for (int point = 0; point < root->files * root->ranks; ++point) pieces += root->board[point] != 0;
  set_piece(state, 'P', 100, pieces < 16 ? 15 : 5);
  set_piece(state, 'N', chess ? 320 : 420, 6);
  set_piece(state, 'B', chess ? 330 : 180, chess ? 4 : 0);
  set_piece(state, 'R', chess ? 500 : 950, 3);
  set_piece(state, 'Q', 950, 1);
  set_piece(state, 'A', 180, 0);
  set_piece(state, 'C', pieces < 16 ? 400 : 460, 0);
}

static int32_t evaluate(void* state, const ChuhePosition* position, int32_t alpha, int32_t beta) {
  const Tables* tables = state;
  const int points = position->files * position->ranks;
  const int sign = position->side_to_move == 0 ? 1 : -1;

  int material = 0;
  for (int point = 0; point < points; ++point) material += sign * tables->worth[(int)position->board[point]];
  /* The rest cannot bring the score into the window. */
  if (material + kMostForAdvance <= alpha) return material + kMostForAdvance;
  if (material - kMostForAdvance >= beta) return material - kMostForAdvance;

  int advance = 0;
  for (int point = 0; point < points; ++point) {
    const int letter = (unsigned char)position->board[point];
    const int rank = point / position->files;
    advance += sign * tables->per_rank[letter] * (isupper(letter) ? rank : position->ranks - 1 - rank);
  }
  if (advance > kMostForAdvance) advance = kMostForAdvance;
  if (advance < -kMostForAdvance) advance = -kMostForAdvance;
  return material + advance;
}

const ChuheEvaluation* chuhe_evaluation(void) {
  static const ChuheEvaluation kEvaluation = {
      CHUHE_EVALUATION_VERSION, "Advance", "xiangqi chess promotion", sizeof(Tables), pre_evaluate, evaluate};
  return &kEvaluation;
}
