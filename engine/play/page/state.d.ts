// What session/state_json.cpp sends. Side 0 is Red or White, and scores are for that side.

export type Side = 0 | 1;
export type Grade = 'inaccuracy' | 'mistake' | 'blunder';
export type Perpetual = 'perpetualCheck' | 'perpetualChase';
export type Reason = '' | Perpetual | 'checkmate' | 'stalemate' | 'repetition' | 'moveLimit' | 'material'
  | 'resignation' | 'time' | 'agreement';

/** In coordinates, and in the chosen notation. */
export interface Move { move: string; text: string }
export interface Score { text: string; centipawns: number; chance: number }

export interface PlayedMove extends Move {
  number: number;
  side: Side;
  takes: boolean;
  marks: string;
  comment: string;
  preface: string;
  others: Move[];
}

export interface Review {
  scores: (Score | null)[];
  faults: { ply: number; number: number; side: Side; grade: Grade; played: Move; better: Move }[];
  players: ({ accuracy: number | null } & Record<Grade, number>)[];
}

export interface State {
  version: number;
  engine: { name: string; hasStyles: boolean; games: ('xiangqi' | 'chess')[] };
  game: 'xiangqi' | 'chess';
  startFen: string;
  players: string[];
  tags: [string, string][];
  result: string;
  /** The line in view; the position shown comes after `ply` of its moves. */
  line: PlayedMove[];
  ply: number;
  mainPlies: number;

  fen: string;
  turn: Side;
  check: string | null;
  comment: string;
  /** Why the position is not a valid one, if it is not. */
  problem: string;
  opening: { code: string; name: string; variation: string } | null;
  ending: { result: string; reason: Reason; offences: Move[] } | null;
  /** Those that the user may make now. */
  moves: string[];
  /** The moves that would lose by repetition, with the offence. */
  forfeits: Record<string, Perpetual | undefined>;
  book: (Move & { weight: number })[];

  playing: boolean;
  mayUndo: boolean;
  match: { id: string; human: Side; level: number; turn: Side; clocks: number[] | null; running: boolean } | null;

  task: '' | 'move' | 'draw' | 'review' | 'hint' | 'analysis';
  progress: number;
  failure: string;
  drawDeclined: boolean;
  hint: Move | null;
  analysis: { wanted: number; lines: { depth: number; score: Score; moves: Move[] }[] };
  review: Review | null;
}

export interface ActionResult { error: string; warnings: string[]; games: number; move: string }
export interface ListedGame { title: string; players: string[]; date: string; result: string; plies: number }
