// The types that a solver has without an import. Only your editor reads this file.

declare const Direction: {
  readonly UP: "up";
  readonly DOWN: "down";
  readonly LEFT: "left";
  readonly RIGHT: "right";
};
type Direction = "up" | "down" | "left" | "right";

/** A direction with a note that says why, to whoever is watching. */
declare class Slide {
  constructor(direction: Direction, note?: string | null);
  direction: Direction;
  note: string | null;
}

/** What `onStart` receives. `notes` tells whether anyone will see them. */
interface GameInfo {
  width: number;
  height: number;
  seed: number;
  options: Record<string, string>;
  notes: boolean;
}

/** What `onEnd` receives. */
declare class Result {
  outcome: "won" | "lost" | "gave_up" | "stalled";
  won: boolean;
}
