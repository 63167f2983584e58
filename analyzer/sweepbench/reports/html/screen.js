// One solver's game: its board and its caption. All text goes in as textContent, never as HTML.

/**
 * These mirror film.py.
 * @typedef {{text: string, ink: string, ground: string, kind: string, title: string}} Face
 * @typedef {{tiles: string, status: string, odds?: string, usual?: string, move?: string,
 *   spot?: number, note?: string, grade?: string, guess?: boolean, mistake?: boolean}} Still
 * @typedef {{solver: string, outcome: string, detail: string, log: string, width: number,
 *   cropped: string, skipped: number, faces: Face[], stills: Still[]}} Film
 */

const FIRST_LETTER = 48;

/** @param {string} id @returns {any} */
const byId = (id) => document.getElementById(id);

/** @param {string} packed @returns {Promise<Film>} */
function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
  const stream = new Response(bytes).body.pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).json();
}

class GameScreen {
  /**
   * @param {Film} film
   * @param {number} lead How many steps of the timeline pass before its first move.
   * @param {string} command
   */
  constructor(film, lead, command) {
    this.film = film;
    this.lead = lead;
    this.last = film.stills.length - 1;
    /** @type {HTMLElement} */
    this.element = byId("screen").content.firstElementChild.cloneNode(true);
    this.cells = Array.from(film.stills[0].tiles, () => document.createElement("div"));
    /** @type {string[]} The letter that each cell now shows. */
    this.shown = [];
    this.part("board").append(...this.cells);
    this.element.style.setProperty("--columns", String(film.width));
    this.element.style.setProperty("--rows", String(this.cells.length / film.width));
    this.element.dataset.outcome = film.outcome;
    this.say("solver", film.solver);
    this.say("outcome", film.outcome);
    this.say("command", command);
    this.say("log pre", film.log);
    this.part("log").hidden = !film.log;
    const limits = [
      film.skipped ? `The replay starts after move ${film.skipped}.` : "",
      film.cropped ? `It shows ${film.cropped}.` : "",
    ];
    this.say("limits", limits.join(" ").trim());
  }

  /** @param {string} name @returns {HTMLElement} */
  part(name) {
    return this.element.querySelector(`.${name}`);
  }

  /** @param {string} name @param {string} [text] */
  say(name, text = "") {
    this.part(name).textContent = text;
  }

  /** @param {"guess" | "mistake"} kind @returns {number[]} Steps of the timeline. */
  stepsWith(kind) {
    return this.film.stills.flatMap((still, at) => (still[kind] ? [at + this.lead] : []));
  }

  /**
   * With odds, the board is the one on which the move was chosen.
   * @param {number} step
   * @param {boolean} withOdds
   */
  draw(step, withOdds) {
    const { stills, skipped, detail } = this.film;
    const at = Math.min(Math.max(step - this.lead, 0), this.last);
    const still = stills[at];
    const before = stills[Math.max(at - 1, 0)];
    const board = withOdds && before.odds ? before : still;
    const { odds = "", usual = "" } = withOdds && board === before ? before : {};
    this.paint(board.tiles, odds);
    this.say("usual", usual && `Each blank covered tile: ${usual} risk.`);
    this.ring(still.spot);
    const frame = this.part("frame");
    this.say("wide", frame.scrollWidth > frame.clientWidth ? "The board scrolls sideways." : "");
    this.say("status", board.status.replaceAll("  ", " · "));
    this.say("count", `Move ${at + skipped} of ${this.last + skipped}`);
    this.say("move", still.move);
    this.say("grade", still.grade);
    this.part("grade").dataset.kind = still.mistake ? "mistake" : still.guess ? "guess" : "";
    this.say("remark", still.note);
    this.say("detail", at === this.last ? detail : "");
    this.part("board").setAttribute("aria-label", `The board: ${board.status}`);
  }

  /** @param {string} tiles @param {string} odds */
  paint(tiles, odds) {
    this.cells.forEach((cell, place) => {
      const letter = odds.charCodeAt(place) >= FIRST_LETTER ? odds[place] : tiles[place];
      if (letter === this.shown[place]) return;
      this.shown[place] = letter;
      const face = this.film.faces[letter.charCodeAt(0) - FIRST_LETTER];
      cell.textContent = face.text;
      cell.title = face.title;
      cell.dataset.kind = face.kind;
      cell.style.color = face.ink;
      cell.style.background = face.ground;
      cell.style.setProperty("--letters", String(face.text.length));
    });
  }

  /** Ring a cell, and bring it into view on a board that is wider than the screen.
   * @param {number | undefined} spot */
  ring(spot) {
    this.part("spot")?.classList.remove("spot");
    if (spot === undefined) return;
    const cell = this.cells[spot];
    const frame = this.part("frame");
    cell.classList.add("spot");
    const left = cell.offsetLeft - frame.scrollLeft;
    if (left < cell.offsetWidth || left > frame.clientWidth - 2 * cell.offsetWidth) {
      frame.scrollLeft = cell.offsetLeft - frame.clientWidth / 2;
    }
  }
}
