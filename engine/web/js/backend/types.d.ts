// What passes between the page, the engine and the scripts.

export interface Request {
  method?: string;
  body?: Blob;
  isJson?: boolean;
  signal?: AbortSignal;
}

/** Where the routes are answered. */
export interface Backend {
  /** Gives the answer's body, or rejects with the reason for a refusal. */
  send(path: string, request?: Request): Promise<Blob>;
  /** Enters players that are known to load. */
  restore(players: { name: string; text: string }[]): Promise<void>;
}

/** What `reversi site` writes into the page. */
export interface SiteSettings {
  game: string;
  /** The address of Pyodide's folder. */
  pyodide: string;
  scripts: string[];
  record: string | null;
}
