
// The controls. Two games share one timeline, lined up at the position where they part.

/** @type {{replays: string[], divergence: number[] | null, commands: string[]}[]} */
const entries = JSON.parse(byId("entries").textContent);
const viewer = byId("viewer");

/** @type {ReplayPanel[]} */
let panels = [];
let step = 0;
let lastStep = 0;
/** The first step at which two games differ, if there is one. @type {number | null} */
let divergentStep = null;
let wantsOdds = true;
let timer = 0;

/** @param {number} number */
async function load(number) {
  pause();
  byId("game").value = String(number);
  viewer.setAttribute("aria-busy", "true");
  const { replays: packed, divergence, commands } = entries[number];
  const replays = await Promise.all(packed.map(unpack));
  if (Number(byId("game").value) !== number) return; // Another was chosen meanwhile.
  const lastShared = divergence ?? [0, 0];
  const together = Math.max(...lastShared);
  panels = replays.map((x, at) => new ReplayPanel(x, together - lastShared[at], commands[at]));
  lastStep = Math.max(...panels.map((panel) => panel.offset + panel.last));
  divergentStep = divergence ? Math.min(together + 1, lastStep) : null;
  byId("panels").replaceChildren(...panels.map((panel) => panel.element));
  byId("panels").dataset.count = replays.length;
  setUpControls(replays);
  seek(divergentStep ?? (replays[0].outcome === "won" ? 0 : lastStep));
  viewer.setAttribute("aria-busy", "false");
}

/** @param {ReplayData[]} replays */
function setUpControls(replays) {
  const graded = replays.some((replay) => replay.frames.some((frame) => frame.grade));
  byId("scrub").max = lastStep;
  byId("guess").hidden = byId("mistake").hidden = !graded;
  byId("part").hidden = divergentStep === null;
  byId("odds").hidden = !replays.some((replay) => replay.frames.some((frame) => frame.odds));
  for (const hint of viewer.querySelectorAll("[data-for]")) {
    hint.hidden = byId(hint.dataset.for).hidden;
  }
  const mistakes = stepsWith("mistake");
  const guesses = stepsWith("guess").filter((at) => !mistakes.includes(at));
  byId("ticks").replaceChildren(
    ...guesses.map((at) => tick("guess", at)),
    ...mistakes.map((at) => tick("mistake", at)),
    ...(divergentStep === null ? [] : [tick("part", divergentStep)]),
  );
}

/** @param {string} kind @param {number} at */
function tick(kind, at) {
  const mark = document.createElement("i");
  mark.className = `tick ${kind}`;
  mark.style.left = `${(100 * at) / Math.max(lastStep, 1)}%`;
  return mark;
}

/** @param {"guess" | "mistake"} kind */
function stepsWith(kind) {
  return panels.flatMap((panel) => panel.stepsWith(kind)).sort((a, b) => a - b);
}

/** @param {number} wanted */
function seek(wanted) {
  step = Math.min(Math.max(wanted, 0), lastStep);
  const withOdds = wantsOdds && !byId("odds").hidden;
  for (const panel of panels) panel.draw(step, withOdds);
  const captions = panels.map((panel) => panel.child("caption p").textContent);
  byId("scrub").value = step;
  byId("scrub").setAttribute("aria-valuetext", captions.join("; "));
  byId("odds").setAttribute("aria-pressed", String(wantsOdds));
  byId("key").hidden = !withOdds;
  byId("message").textContent =
    step === divergentStep ? "They part here: both moved from the same position." : "";
}

/** @param {number} wanted */
function goTo(wanted) {
  pause();
  seek(wanted);
}

/** Past the last one, it starts again from the first. @param {"guess" | "mistake"} kind */
function goToNext(kind) {
  const steps = stepsWith(kind);
  goTo(steps.find((at) => at > step) ?? steps[0] ?? step);
  if (!steps.length) byId("message").textContent = `This replay has no ${kind}.`;
}

function play() {
  pause();
  if (step === lastStep) seek(0);
  byId("play").textContent = "Pause";
  timer = setInterval(() => {
    seek(step + 1);
    if (step === lastStep) pause();
  }, 1000 / Number(byId("speed").value));
}

function pause() {
  clearInterval(timer);
  timer = 0;
  byId("play").textContent = "Play";
}

/** @param {number} notches */
function changeSpeed(notches) {
  const speed = byId("speed");
  speed.selectedIndex = Math.min(Math.max(speed.selectedIndex + notches, 0), speed.length - 1);
  if (timer) play();
}

/** By the id of each button. @type {Record<string, () => void>} */
const ACTIONS = {
  play: () => (timer ? pause() : play()),
  start: () => goTo(0),
  back: () => goTo(step - 1),
  forward: () => goTo(step + 1),
  end: () => goTo(lastStep),
  guess: () => goToNext("guess"),
  mistake: () => goToNext("mistake"),
  part: () => goTo(divergentStep ?? step),
  odds: () => {
    wantsOdds = !wantsOdds;
    seek(step);
  },
  "next-game": () => load((Number(byId("game").value) + 1) % entries.length),
};

/** The keys of `sweepbench watch`. @type {Record<string, () => void>} */
const KEYS = {
  " ": ACTIONS.play,
  Home: ACTIONS.start,
  ArrowLeft: ACTIONS.back,
  ArrowRight: ACTIONS.forward,
  End: ACTIONS.end,
  g: ACTIONS.guess,
  m: ACTIONS.mistake,
  p: ACTIONS.part,
  o: ACTIONS.odds,
  n: ACTIONS["next-game"],
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
  "-": () => changeSpeed(-1),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  const action = KEYS[event.key.length === 1 ? event.key.toLowerCase() : event.key];
  const ownKey = target.matches(event.key === " " ? "button, summary, select" : "select, pre");
  if (!action || ownKey || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  // The focus would be lost with a panel or a button that the next game takes away.
  if (action === ACTIONS["next-game"]) viewer.focus({ preventScroll: true });
  action();
}

for (const [id, action] of Object.entries(ACTIONS)) byId(id).addEventListener("click", action);
viewer.addEventListener("keydown", onKey);
byId("game").addEventListener("change", () => load(Number(byId("game").value)));
byId("speed").addEventListener("change", () => changeSpeed(0));
byId("scrub").addEventListener("input", () => goTo(Number(byId("scrub").value)));
for (const link of document.querySelectorAll("[data-entry], [href='#replays']")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    if (link.dataset.entry) load(Number(link.dataset.entry));
    byId("replays").scrollIntoView();
    viewer.focus({ preventScroll: true });
  });
}
load(0);
