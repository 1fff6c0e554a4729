// What the engine sends and takes. docs/routes.md describes the routes.

/** Black's and White's, or a pairing's first and second bot's. */
export type Pair<T> = [T, T];
/** 0 is Black. */
export type Side = 0 | 1;

export interface Site {
  /** Whether the engine runs in this browser, where no tournament outlasts a reload. */
  isStatic: boolean;
  hasRecord: boolean;
  /** Unless it has a record. */
  opensOnLadder: boolean;
}

export interface Board {
  game: string;
  width: number;
  free_pass: boolean;
  cells: { name: string; row: number; column: number }[];
}

export interface Bot {
  name: string;
  origin: "stock" | "level" | "manifest" | "site" | "dropped";
  about: string;
  games: string[];
}

/** A line as a request gives it. */
export interface Given {
  game: string;
  start?: string;
  seed?: number;
  moves?: string[];
  illegal?: "lose" | "pass";
}

export interface Line {
  game: string;
  start: string;
  moves: string[];
  transcript: string;
  /** One more than there are moves. */
  positions: Position[];
}

export interface Position {
  position: string;
  side: Side;
  discs: Pair<number>;
  placements: Record<string, string[]>;
  pass: "continues" | "ends" | null;
  stable: string[];
  over: boolean;
}

export interface Reply {
  move: string | null;
  fault: string | null;
  end: Played["end"] | null;
  printed: string;
}

export interface Value {
  move: string;
  discs: number;
  exact: boolean;
}

/** What is known of one position. */
export interface Insight {
  nodes: number;
  /** Best first. */
  values: Value[];
  line: string[];
}

export interface Comment {
  at: number;
  number: number;
  move: string;
  mark: "mistake" | "blunder" | null;
  remark: string | null;
}

/** All that the engine says of a line. Its parts agree with each other. */
export interface Appraisal {
  positions: Insight[];
  /** Black's, in each position. */
  leads: { discs: number; exact: boolean }[];
  comments: Comment[];
  sides: Pair<{ remark: string; worst: number[] }>;
  decision: { at: number; text: string } | null;
  done: boolean;
}

export interface Entry {
  game: string;
  bots: string[];
  games: number;
  seed: number | string;
  patience?: number;
  plies: number;
}

export interface Score {
  games: number;
  wins: number;
  draws: number;
  losses: number;
  points: number;
}

export interface Standing extends Score {
  name: string;
  rating: number | null;
  rating_low: number | null;
  rating_high: number | null;
  walkovers: number;
  pieces: number;
  forfeits: number;
  illegal: number;
}

export interface Match extends Score {
  bots: Pair<string>;
  pieces: Pair<number>;
  established: boolean;
  distinct: number;
}

export interface Version {
  version: number;
  rating: number;
  rating_low: number;
  rating_high: number;
  games: number;
  forfeits: number;
}

export interface LadderBot extends Version {
  name: string;
  rung: boolean;
  retired: boolean;
  versions: Version[];
}

export interface Ladder {
  game: string;
  games: number;
  bots: LadderBot[];
}

export interface Report {
  /** As text, since a number would round it. */
  seed: string;
  extent: string;
  /** For each of the standings. */
  ratings: (string | null)[];
  conclusions: string[];
  faults: { bot: number; end: string; number: number; text: string }[];
  header: {
    game: string;
    games: number;
    seed: number;
    illegal: "lose" | "pass";
    openings: string | null;
    bots: { name: string }[];
  };
  running: boolean;
  played: number;
  missing: number;
  withdrawn: Record<string, string>;
  failure: string | null;
  standings: Standing[];
  /** Empty if there are too many bots for a cross table. */
  pairings: Match[];
}

export interface Played {
  number: number;
  bots: Pair<string>;
  start: string;
  moves: string[];
  /** How many of the moves are an imposed opening. */
  opening: number;
  discs: Pair<number>;
  winner: Side | null;
  end: "finished" | "illegal" | "crash" | "timeout" | "withdrawn" | "resigned";
  reason: string | null;
  illegal: Pair<number>;
}

/** A game in a file. */
export interface Listed extends Omit<Played, "bots"> {
  game: string;
  bots: Pair<string | null>;
  event: string | null;
  date: string | null;
  result: string;
  /** The file's result as PGN has it, if the moves stop short of one. */
  stated: string | null;
}

export interface Listing {
  games: Listed[];
  total: number;
  warnings: string[];
}

/** A game that a tested bot played to its end, and lost. */
export interface Lost extends Played {
  side: Side;
}

/** A course's test of a bot, which is the first of each match's two. */
export interface Tested {
  game: string;
  passed: boolean;
  verdict: string;
  matches: Match[];
  warnings: string[];
  faults: string[];
  habits: string;
  lost: Lost[];
  printed: string;
}

export interface Checked {
  game: string;
  situations: number;
  moves: number;
  ms_per_move: number | null;
  ms_longest: number | null;
  faults: string[];
  warnings: string[];
}
