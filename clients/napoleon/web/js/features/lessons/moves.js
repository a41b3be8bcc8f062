/** @import {Lesson, LessonAnswer, LessonBoard} from "../../protocol.js" */
/** @import {Variant} from "../../types.js" */
import { advance } from "../../game/frames.js";
import { describeRefusal } from "../../game/words.js";
import { Emitter } from "../../lib/emitter.js";
import { legalMoves, refusal } from "../../rules/referee.js";

/** @param {LessonBoard} board @param {number} moves */
const frameOf = (board, moves) =>
  advance(undefined, { ...board, seq: moves + 1, at: 0, kind: "dealt", home: 0, moves });

/**
 * Takes a hand's moves in a lesson, as the command queue does in a game. Only the lesson's answers are
 * played. Emits `change`, and `refused` with a reason.
 */
export class LessonMoves extends Emitter {
  /** @type {LessonAnswer | undefined} */
  answer;

  /** @param {Lesson} lesson @param {Variant} variant */
  constructor(lesson, variant) {
    super();
    this.lesson = lesson;
    this.variant = variant;
    this.frame = frameOf(lesson.board, 0);
    this.legal = legalMoves(variant, this.frame.piles);
  }

  get feed() {
    return { latest: this.frame };
  }

  /** @param {string} move */
  move(move) {
    const answer = !this.answer && this.lesson.answers.find((each) => each.move === move);
    if (!answer) return this.refuse(this.#whyNot(move));
    [this.answer, this.frame, this.legal] = [answer, frameOf(answer.board, 1), []];
    this.emit("change");
    return true;
  }

  /** @param {string} reason */
  refuse(reason) {
    this.emit("refused", this.answer ? "this step is done. Go on when you are ready" : reason);
    return false;
  }

  /** @param {string} move */
  #whyNot(move) {
    const rule = refusal(this.variant, this.frame.piles, move);
    return rule
      ? describeRefusal(this.variant, this.frame, move, rule)
      : "a game would allow that, but this step asks for the lit move";
  }
}
