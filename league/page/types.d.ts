// What league/report/json.cpp writes.

export interface Results {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
  pairs: number[];
}

export interface Engine extends Results {
  name: string;
  limits: string;
  rank: number;
  elo: number;
  margin: number | null;
  url?: string;
  league_elo?: number;
  faults: Record<string, number>;
  against: Results[];
}

export interface Sprt {
  model: 'logistic' | 'normalized';
  elo0: number;
  elo1: number;
  lower: number;
  upper: number;
  llr: number;
  pairs: number;
  accepts: 'elo0' | 'elo1' | null;
  stride: number;
  course: number[];
}

export interface Report {
  played: number;
  scheduled: number;
  settings: Record<string, string>;
  engines: Engine[];
  match: { elo: number | null; low: number | null; high: number | null; los: number; nelo: number | null; nelo_margin: number | null } | null;
  sprt: Sprt | null;
  first_side: Omit<Results, 'pairs'>;
  mean_plies: number;
  endings: Record<string, number>;
}

/** The report, and its sentences in the reader's language. */
export interface Overview {
  report: Report;
  notes: { warnings: string[]; verdict: string; endings: Record<string, string> };
}

export interface State extends Overview {
  database: number;
  reading: string;
  activity: 'serving' | 'playing' | 'finished' | 'stopped';
  running: Game[];
}

export interface Saved extends Overview {
  words: { language: string; texts: Record<string, string> };
  index: [number: number, round: number, red: number, black: number, result: string, termination: string, plies: number, opening: number][];
  games: Game[];
  files: string[];
  games_per_file: number;
}

export interface Summary {
  number: number;
  round: number;
  players: [number, number];
  result: string;
  termination: string;
  plies: number;
  opening_number: number;
}

export interface Move {
  move: string;
  text: string;
  fen?: string;
  score?: string;
  cp?: number;
  depth?: number;
  nodes?: number;
  ms?: number;
  clock?: number;
}

export interface Game extends Summary {
  reason: string;
  fen: string;
  other_game?: number;
  moves: Move[];
  opening?: string;
}
