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
  match: { elo: number | null; low: number | null; high: number | null; los: number } | null;
  sprt: Sprt | null;
  endings: Record<string, number>;
}

export interface Summary {
  number: number;
  round: number;
  players: [number, number];
  result: string;
  termination: string;
  reason: string;
  plies: number;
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
  fen: string;
  moves: Move[];
  opening?: string;
}
