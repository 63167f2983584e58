// A Math.random that can be seeded: the generator sfc32.
"use strict";

const state = new Int32Array(4);

/** @returns {number} */
function random() {
  const next = (state[0] + state[1] + state[3]++) | 0;
  state[0] = state[1] ^ (state[1] >>> 9);
  state[1] = state[2] + (state[2] << 3);
  state[2] = ((state[2] << 21) | (state[2] >>> 11)) + next;
  return (next >>> 0) / 2 ** 32;
}

/** @param {number} seed */
function seedRandom(seed) {
  state.set([0, seed, 0, 1]);
  // The first outputs of nearby seeds are alike.
  for (let round = 0; round < 16; round++) random();
}

Math.random = random;

module.exports = { seedRandom };
