// What passes between the page and session/tab.cpp. Side 0 is Red or White, and scores are for that side.
import type { Grade, Side, Tree } from '../../../common/web/page/tree.js';

export type GameName = 'xiangqi' | 'chess';
export type Perpetual = 'perpetualCheck' | 'perpetualChase';
/** `timeAndMaterial` is a draw: the flag fell, but the other side cannot win. */
export type Reason = '' | Perpetual | 'checkmate' | 'stalemate' | 'repetition' | 'moveLimit' | 'material'
  | 'resignation' | 'time' | 'timeAndMaterial' | 'agreement';

/** In coordinates, and in the chosen notation. */
export interface Move { move: string; text: string }
export interface Score { text: string; centipawns: number; chance: number }
/** `turn` is the side that was to move. */
export interface Ending { result: string; reason: Reason; turn: Side; offences: Move[] }

/** A move of the book or of some games. `share` is in percent; `results` are Red's wins, the draws and Black's wins. */
export interface ExploredMove extends Move { share: number; games: number; results: number[]; opening: string }

/** A game that is being played, or was. */
export interface Match {
  id: string;
  /** Null if two people play. */
  human: Side | null;
  level: number;
  lively: boolean;
  /** Seconds. */
  time: number;
  increment: number;
  turn: Side;
  /** Milliseconds. The clock of `turn` runs while `running` is set. */
  clocks: number[] | null;
  running: boolean;
  /** A timed game that was opened again waits for `continue`, or for a move. */
  paused: boolean;
}

/** The user looks for a better move than a mistake. The engine's lines and the hint stay hidden. */
export interface Practice {
  status: 'asking' | 'judging' | 'wrong' | 'right' | 'shown';
  /** The mistake's place among those of its side, from 1, and their number. */
  index: number;
  count: number;
  side: Side;
  played: Move;
  /** The last attempt. After `shown`, the better move. */
  tried: Move | null;
}

export interface State {
  version: number;
  engine: { name: string; hasStyles: boolean; games: GameName[] };
  /** `place` is the folder; it is empty for the browser's storage. `entry` is empty until there is something to save. */
  storage: { place: string; entry: string; failure: string };
  /** The name of the database that can be searched; empty if there is none. */
  database: string;
  /** Nothing has been started or opened, so the first screen shows. */
  blank: boolean;
  /** The games that were opened together. There is one at least, and `chapter` counts from 0. */
  library: { name: string; chapter: number; chapters: number; version: number };

  game: GameName;
  /** Each game's usual start. */
  startFens: Record<GameName, string>;
  players: string[];
  /** The name as PGN has it, and the value. */
  tags: [string, string][];
  result: string;
  /** How the main line ended, whatever position is shown. Null if it has no result. */
  outcome: Ending | null;
  /** Changes whenever the nodes' numbers no longer hold. */
  record: number;
  /** Changes whenever the action `tree` would give another answer. */
  treeVersion: number;

  node: number;
  ply: number;
  /** Whether the line in view has no further move, and whether the node is on the main line. */
  atEnd: boolean;
  onMainLine: boolean;
  fen: string;
  turn: Side;
  check: string | null;
  lastMove: (Move & { side: Side; takes: boolean }) | null;
  /** For each side, the FEN letters of the pieces that it has taken on the way here. */
  captured: string[];
  /** Why the position is not a valid one, if it is not. */
  problem: string;
  opening: { code: string; name: string; variation: string } | null;
  /** Why the game is over in the position shown. */
  ending: Ending | null;
  /** Those that the user may make now. */
  moves: string[];
  /** Another way to enter a move, and that move: in chess, the king onto its rook castles. */
  aliases: Record<string, string | undefined>;
  /** While the engine thinks: the moves that may be possible after its reply. */
  premoves: string[];
  /** The moves that would lose by repetition, with the offence. */
  forfeits: Record<string, Perpetual | undefined>;
  book: ExploredMove[];

  playing: boolean;
  match: Match | null;
  /** `undo` takes back a move of a match, or else undoes the last edit. */
  undo: '' | 'move' | 'edit';
  mayRedo: boolean;

  task: '' | 'move' | 'draw' | 'attempt' | 'review' | 'hint' | 'analysis';
  progress: number;
  failure: string;
  drawDeclined: boolean;
  hint: Move | null;
  analysis: { wanted: number; lines: { depth: number; score: Score; moves: Move[] }[] };
  practice: Practice | null;
}

/** Of the main line. It is read from the record, so it is never stale. */
export interface Review {
  /** False if some moves have no score, as after moves were added. */
  complete: boolean;
  scores: (Score | null)[];
  faults: { ply: number; number: number; side: Side; grade: Grade; played: Move; better: Move | null }[];
  players: ({ accuracy: number | null } & Record<Grade, number>)[];
}

export interface ListedGame {
  /** The chapter's index, the saved entry, or the game's number in the database. */
  id: string;
  title: string;
  players: string[];
  date: string;
  result: string;
  plies: number;
  /** Of a saved entry: its number of chapters, whether its match can go on, and its last change in Unix seconds. */
  chapters?: number;
  unfinished?: boolean;
  changed?: number;
  /** Of a game in the database: where it matched. */
  ply?: number;
  /** Why a saved entry cannot be opened. */
  problem?: string;
}

/**
 * Every answer but that of `file`. With `error`, nothing was done. With `confirm`, nothing was done either: the action
 * would leave a game whose clock runs, or changes that could not be saved. Ask the user, and repeat it with `leave`.
 */
export interface Reply { error: string; warnings: string[]; confirm: '' | 'clock' | 'unsaved' }

/** `record` is the state's. An action for a record that has gone is refused. */
interface AtNode { record: number; node: number }
interface Leaving { leave?: boolean }
/** What was typed to search the database. With `side`, the first name is that side's player. */
interface Search { text: string; side: string }
type None = Record<string, never>;

/** Each action's parameters, and what its reply adds. Each also gets `language` and `notation`, which the tab keeps. */
export interface Actions {
  /**
   * The first action. It goes on with `entry`, or else with the latest saved entry, unless that is among the `busy`
   * ones, which other tabs have open. The transport gives both; `busy` is separated by spaces. `last` stands in for the
   * latest entry, for a visitor who should not be put into another's game.
   */
  start: [{ entry: string; busy: string; last?: string }, None];
  /** The translations of the page's texts, by their English. Send it again when the language or notation changes. */
  words: [None, { words: Record<string, string | undefined> }];
  tree: [None, { tree: Tree; review: Review | null; record: number; treeVersion: number }];

  /** `game` may be `here`, for the position shown. `side` is the human's, or `both`. The times are in seconds. */
  new: [Leaving & { game: GameName | 'here'; side: Side | 'both'; level: number; lively: boolean; time: number; increment: number }, None];
  /** The same match again from its first position, with the sides exchanged. */
  rematch: [Leaving, None];
  /** An empty board to analyse on. */
  study: [Leaving & { game: GameName }, None];
  /**
   * The body is a line of JSON, `[[name, bytes], ...]`, and then those files' bytes. Pasted text has an empty name.
   * `changedCopy` is an entry in which the user has changed the same files; `resume` opens that one instead.
   */
  open: [Leaving & { name: string; resume?: boolean }, { games: number; changedCopy?: string }];
  /** `check-setup` only says whether `setup` would accept the FEN. */
  setup: [Leaving & { fen: string }, None];
  'check-setup': [{ fen: string }, None];

  /** `playing` is the state's, so that a move meant for a game that has just ended is refused. */
  move: [AtNode & { move: string; playing: boolean }, None];
  'read-move': [{ move: string }, { move: string }];
  /** Plays moves, separated by spaces, from a node. */
  follow: [AtNode & { moves: string }, None];
  goto: [AtNode, None];
  'goto-main': [{ ply: number }, None];
  'goto-end': [None, None];
  step: [{ by: -1 | 1 }, None];
  /** To the previous or next alternative of the move shown. */
  sidestep: [{ by: -1 | 1 }, None];

  continue: [None, None];
  /** When two people play, the side to move resigns, and a draw is agreed at once. */
  resign: [None, None];
  draw: [None, None];
  hint: [None, None];
  retry: [None, None];
  /** 0 lines turn analysis off. */
  analyse: [{ lines: number }, None];
  review: [None, None];
  'cancel-review': [None, None];
  /** Goes to that side's `index`th mistake with a known better move, from 1. An attempt is a `move`. */
  practise: [{ side: Side; index: number }, None];
  'show-solution': [None, None];
  /** So does any step through the game. */
  'end-practice': [None, None];

  undo: [None, None];
  redo: [None, None];
  /** Moves a variation one place up, or makes it the main line. */
  promote: [AtNode & { main: boolean }, None];
  /** Removes a move and all that follows it. */
  remove: [AtNode, None];
  /** The body is the text. Only a variation's first move has a preface. */
  comment: [AtNode & { preface?: boolean }, None];
  /** 1 to 6, or 0 for none. */
  glyph: [AtNode & { glyph: number }, None];
  /** All of the node's shapes, separated by spaces. */
  shapes: [AtNode & { shapes: string }, None];
  /** The body is JSON: `[[name, value], ...]`, all of the tags. Without `result`, that stays as it is. */
  tags: [{ record: number; result?: string }, None];

  /** At most 200 games at a time, of those that match `text`. */
  list: [{ list: 'library' | 'saved'; text: string; from: number; count: number }, { total: number; games: ListedGame[] }];
  chapter: [Leaving & { index: number }, None];
  /** Like `list`, for the database. `here` keeps the games that reach the position shown. */
  find: [Search & { here: boolean; from: number; count: number }, { total: number; games: ListedGame[] }];
  'open-found': [Leaving & { index: number; ply: number }, None];
  /** The moves played in the position shown. The search applies only to the database. */
  explore: [Search & { source: 'database' | 'library' }, { moves: ExploredMove[] }];
  'open-saved': [Leaving & { entry: string }, None];
  'delete-saved': [{ entry: string }, None];

  /**
   * These two prepare a file, and warn of what it would lose. Games that need a file each come as a ZIP. `line` is the
   * line in view without notes. The book is of the library; with `minGames` 0 the number of games decides.
   */
  export: [{ scope: 'game' | 'line' | 'library' | 'saved'; format: 'pgn' | 'xqf' | 'dhtmlxq' | 'json' | 'html' | 'cbl' | 'cbr' | 'fen' | 'epd' }, { name: string }];
  'make-book': [{ plies: number; minGames: number }, { name: string; games: number; moves: number }];
  /** Answers with the bytes of the prepared file. */
  file: [None, None];
}

export type Parameters = Record<string, string | number | boolean>;

/** The page's one seam. transport.js has HTTP behind it, and in chuhe.html a module of WebAssembly takes its place. */
export interface Transport {
  /**
   * Actions are done in the order of the calls, and `onState` has had an action's state before its reply comes. It
   * rejects only if the other side cannot be reached.
   */
  send(action: string, parameters: Parameters, body?: Blob): Promise<Blob>;
}

/** Each transport exports this function as `connect`. It sends `start` itself. */
export type Connect = (host: {
  /** The `language` and `notation` to send with each action. */
  preferences: () => Parameters;
  onState: (state: State) => void;
  /** Called with `start`'s error and warnings, if it has any. */
  onNotice: (text: string) => void;
  /** The next state says that the connection is back. */
  onOffline: () => void;
}) => Promise<Transport>;
