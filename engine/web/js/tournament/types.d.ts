// A key of the report that only the tournament's tables read.

export {};

declare module "../types.js" {
  interface Standing {
    illegal: number;
  }
}
