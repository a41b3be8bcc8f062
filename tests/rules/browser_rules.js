// Holds the browser's rules to the answers on standard input: a game of `test_browser_rules.py` a line.

import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { collectable } from "../../clients/napoleon/web/js/rules/collect.js";
import { directionOf, lockedCells, play, takeBack } from "../../clients/napoleon/web/js/rules/position.js";
import { legalMoves, refusal, statusOf } from "../../clients/napoleon/web/js/rules/referee.js";

let positions = 0;
for await (const line of createInterface({ input: process.stdin })) {
  const { variant, start, steps, final } = JSON.parse(line);
  let piles = start;
  for (const { answers, tried, move, undo } of steps) {
    const own = [
      legalMoves(variant, piles).sort(),
      collectable(variant, piles),
      tried.map((move) => refusal(variant, piles, move)),
      statusOf(variant, piles),
      lockedCells(variant, piles),
      directionOf(variant, piles),
    ];
    if (JSON.stringify(own) !== JSON.stringify(answers))
      assert.deepEqual({ piles, tried, answers: own }, { piles, tried, answers });
    positions++;
    if (move) piles = (undo ? takeBack : play)(piles, move);
  }
  assert.deepEqual(piles, final);
}
console.log(positions);
