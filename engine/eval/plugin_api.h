#pragma once

/* The C interface of Chuhe's evaluation plug-ins. docs/plugins.md explains it. */

/* NOLINTBEGIN: this is C */
#include <stdint.h>

/* Later versions only add fields at the ends of these structures, and go on loading older libraries. */
#define CHUHE_EVALUATION_VERSION 1

/* A position to evaluate. It is valid only during the call. */
typedef struct ChuhePosition {
  int32_t files; /* 9 or 8 */
  int32_t ranks; /* 10 or 8 */
  /* A FEN letter or 0 for each point, at rank * files + file, from the first mover's left corner. Upper case is the
     first mover: KABNRCP in Xiangqi, KQRBNP in chess. */
  const char* board;
  int32_t side_to_move;   /* 0 for Red or White, 1 for Black */
  int32_t halfmove_clock; /* as in a FEN */
  int32_t castling;       /* 1 K, 2 Q, 4 k, 8 q */
  int32_t en_passant;     /* the square that a pawn may capture on, or -1 */
} ChuhePosition;

/* What an evaluation plug-in offers. */
typedef struct ChuheEvaluation {
  int32_t version;     /* CHUHE_EVALUATION_VERSION */
  const char* name;    /* UTF-8 */
  const char* games;   /* the supported games, separated by spaces: xiangqi, chess, promotion */
  uint32_t state_size; /* bytes of `state` that each search thread gets; zeroed before each pre_evaluate */

  /* Called with the root, before each search. May be null. */
  void (*pre_evaluate)(void* state, const ChuhePosition* root);
  /* Centipawns for the side to move. Where the score is surely at most alpha, or at least beta, any such value will do.
     Threads call it at the same time, each with its own state. */
  int32_t (*evaluate)(void* state, const ChuhePosition* position, int32_t alpha, int32_t beta);
} ChuheEvaluation;

#ifdef __cplusplus
extern "C" {
#endif

/* The one function that an evaluation plug-in exports. Its result must stay valid while the library is loaded. */
#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const ChuheEvaluation*
chuhe_evaluation(void);

#ifdef __cplusplus
}
#endif
/* NOLINTEND */
