#include "common/draw/art/figures.h"

namespace chuhe::draw {
namespace {

constexpr std::string_view kBase = "M0 79 L24 79 C28 79 29 82 29 85 L29 88 L0 88 Y";

constexpr Figure kPawn = {.parts = {"M0 46 L7.5 46 C7.5 60 12 68 19 74 C23 77.5 24 81 24 84 L24 88 L0 88 Y",
                                    "O0 31 11.5", "M0 41 L11.5 41 C16.5 41 16.5 48.5 11.5 48.5 L0 48.5 Y"}};

constexpr Figure kKnight = {
    .parts = {"M-19 79 C-19 66 -6 61 -2 47 C-6 51 -11 52.5 -15 54.5 C-18 57 -20 62.5 -25 61.5 C-30 60.5 -36 56 -33.5 "
              "50.5 C-30 43 -25 38 -22 31 C-20 27 -17 24 -14 22 L-14.5 11.5 L-6 18 L-1 11 L3 19 C23 22 29 48 24 79 Z",
              kBase},
    .lines = "M6 26.5 C17 32 20.5 50 18.5 71",
    .spots = "M-17.5 36 C-17 32 -14 30 -10.5 30.5 C-11 34 -14 36.5 -17.5 36 Z O-27.5 52.5 1.8",
    .seams = "M-16 79 L21 79"};

constexpr Figure kBishop = {
    .parts = {"M0 66 L9 66 C9.5 72 13 77 20 79 L0 79 Y M0 19 C9 25 19.5 34 19.5 46 C19.5 53 15.5 58 11 61 L0 61 Y",
              "O0 14.5 4.6", "M0 60.5 L13.5 60.5 C18 60.5 18 67.5 13.5 67.5 L0 67.5 Y", kBase},
    .lines = "M0 34.5 L0 51 M-7 41.5 L7 41.5",
    .seams = "M-9 60.5 L9 60.5 M-7.5 67.5 L7.5 67.5 M-17 79 L17 79"};

constexpr Figure kRook = {
    .parts = {"M0 38 L15.5 38 L18 70 L0 70 Y", "M0 16 L5.5 16 L5.5 24 L13 24 L13 16 L23.5 16 L23.5 32 L16 39 L0 39 Y",
              "M0 70 L18 70 L23 79 L0 79 Y", kBase},
    .seams = "M-13 39 L13 39 M-15 70 L15 70 M-20 79 L20 79"};

constexpr Figure kQueen = {.parts = {"M0 18 L7.5 48 L18 22 L20 50 L34 31 L24.5 61 C23 65 21 67 20.5 70 L0 70 Y",
                                     "O0 15 4.6 O18.5 19 4.6 O-18.5 19 4.6 O35 28.5 4.6 O-35 28.5 4.6",
                                     "M0 70 L20.5 70 L23 79 L0 79 Y", kBase},
                           .lines = "M-18.5 62 C-8 58.5 8 58.5 18.5 62",
                           .seams = "M-17.5 70 L17.5 70 M-20 79 L20 79"};

constexpr Figure kKing = {
    .parts = {"M0 9.5 L2.9 9.5 L2.9 15 L8.5 15 L8.5 20.8 L2.9 20.8 L2.9 30 L0 30 Y",
              "M0 28 C6 28 9.5 32 8.5 38.5 C7.5 44 3 50 0 56 Y",
              "M0 54 C3 44 10 36 20.5 36 C30 36 36 43 34.5 51 C33 59 24 63 20.5 70 L0 70 Y",
              "M0 70 L20.5 70 L23 79 L0 79 Y", kBase},
    .lines = "M0 54 L0 69",
    .seams =
        "M-17.5 70 L17.5 70 M-20 79 L20 79 M0 56 C4 48 11 41.5 20 41.5 C26.5 41.5 30 46 29 50.5 C28 55 23 59 19 63 "
        "M0 56 C-4 48 -11 41.5 -20 41.5 C-26.5 41.5 -30 46 -29 50.5 C-28 55 -23 59 -19 63"};

/// A shield with the palace's diagonals.
constexpr Figure kAdvisor = {.parts = {"M0 14 C8 20 18 23 29 23 L29 48 C29 68 16 82 0 90 Y"},
                             .lines = "M-13 36 L13 63 M13 36 L-13 63"};

constexpr Figure kElephant = {
    .parts = {"M-19 22 C-12 20 -6 22 -2 25 C8 22 22 22 30 29 C37 35 37 46 35 56 L34 79 L22 79 L21 63 C15 65 8 65 2 63 "
              "L1 79 L-11 79 L-13 56 C-18 55 -22 53 -25 50 C-28 57 -28 64 -24 70 L-30 74 C-37 66 -38 55 -37 44 "
              "C-36 32 -30 24 -19 22 Z"},
    .lines = "M-9 30 C1 28 5 36 3 43 C1 51 -6 54 -11 47",
    .spots = "O-23.5 37 2.6"};

constexpr Figure kCannon = {
    .parts = {"M-35 27 L-28 14 L-22 18 L20 37 C31 42 33 51 30 57 C27 63 18 66 9 60 L-29 30 Z O33 58 3.5",
              "M4 62 L31 75 L29 81 L-2 73 Z", "O-3 66 19"},
    .lines = "O-3 66 14.5 M-3 52 L-3 80 M-15 59 L9 73 M-15 73 L9 59 M-25.5 29 L-20.5 21.5"};

}  // namespace

const Figure& figure_of(chess::PieceType type) {
  static constexpr chess::ByType<Figure> kFigures = {{{}, kPawn, kKnight, kBishop, kRook, kQueen, kKing}};
  return kFigures[type];
}

const Figure& figure_of(xiangqi::PieceType type) {
  static constexpr xiangqi::ByType<Figure> kFigures = {
      {{}, kPawn, kAdvisor, kElephant, kKnight, kCannon, kRook, kKing}};
  return kFigures[type];
}

}  // namespace chuhe::draw
