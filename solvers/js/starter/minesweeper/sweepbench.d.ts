// The types that a solver has without an import. Only your editor reads this file.

declare const CellState: { readonly HIDDEN: 0; readonly FLAGGED: 1; readonly REVEALED: 2 };
type CellState = 0 | 1 | 2;

declare const MoveType: { readonly CLICK: 0; readonly FLAG: 1; readonly UNFLAG: 2 };
type MoveType = 0 | 1 | 2;

/** One cell of the board, at `grid[y][x]`. */
declare class Cell {
  constructor(x: number, y: number, state?: CellState, value?: number | null);
  x: number;
  y: number;
  state: CellState;
  /** The number of mines around it, or null unless it is revealed. */
  value: number | null;
  X: number;
  Y: number;
  State: CellState;
  Value: number | null;
}

/** A cell to point out while watching. */
declare class Mark {
  constructor(x: number, y: number, color?: Mark["color"], text?: string);
  x: number;
  y: number;
  color: "green" | "red" | "yellow" | "blue";
  /** Up to two characters. */
  text: string;
}

/** What to do and where. `note` and `marks` say why, to whoever is watching. */
declare class Move {
  constructor(moveType: MoveType, x: number, y: number, note?: string | null, marks?: Mark[]);
  moveType: MoveType;
  x: number;
  y: number;
  note: string | null;
  marks: Mark[];
}

/** What `onStart` receives. `notes` and `marks` tell whether anyone will see them. */
interface GameInfo {
  width: number;
  height: number;
  mines: number;
  firstClick: "safe" | "opening" | "unprotected";
  seed: number;
  options: Record<string, string>;
  notes: boolean;
  marks: boolean;
}

/** What `onEnd` receives. */
declare class Result {
  outcome: "won" | "lost" | "gave_up" | "stalled";
  won: boolean;
  /** In training, the [x, y] of every mine. */
  mines: [number, number][] | null;
}
