// Where each pile lies. Lengths are pixels; `card` is a card's width, and the unit of the proportions.
/** @import {Variant} from "../types.js" */
import { pilesOf } from "../game/words.js";

/**
 * @typedef {object} Place
 * @property {number} x The left of the pile's bottom card.
 * @property {number} y
 * @property {"down" | "left" | "right"} [fan] Where the pile grows, if its cards are spread.
 * @property {number} [room] How far the top card may lie from the bottom one.
 * @property {number} span How wide the label above the bottom card may be.
 *
 * @typedef {{card: number, places: Record<string, Place>, court?: number[], reach?: number}} Layout
 *   `reach` is how far beside a row a tap still counts.
 *   `court` is the left, top, width and height of the frame around the foundations.
 * @typedef {{width: number, height: number, label: number}} Space `label` is the height of a line of labels.
 */

export const TALL = 1.4;
const LARGEST = 132;
const STEP = 0.42;

/** @param {Variant} variant @param {Space} space @returns {Layout} */
export function layOut(variant, space) {
  if (variant.layout === "wings") return wings(variant, space);
  if (variant.layout === "square")
    return (space.width < space.height * 0.95 ? tallSquare : square)(variant, space);
  const one = columns(variant, space, 1);
  const [above, between] = [columns(variant, space, 2), columns(variant, space, 2, true)];
  const two = between.card > above.card ? between : above;
  return one.card < 48 && two.card > one.card * 1.1 ? two : one;
}

/** @param {number[]} limits */
const fit = (...limits) => Math.max(8, Math.floor(Math.min(LARGEST, ...limits)));

/** @param {Variant} variant @param {Space} space @returns {Layout} */
function wings(variant, { width, height, label }) {
  const card = fit(width / 6.7, (height - 5 * label) / (5 * TALL));
  const line = Math.min(height / 5, (TALL + 0.2) * card + label);
  const top = (height - 4 * line - TALL * card + label) / 2;
  const middle = (width - card) / 2;
  const aisle = card * (width > 8 * card ? 1.3 : 1.12);
  /** @type {Layout["places"]} */
  const places = {};
  /** @param {number} index @param {number} distance @param {number} y @returns {Place} */
  const wing = (index, distance, y) => ({
    x: middle + (index % 2 ? distance : -distance),
    y,
    fan: index % 2 ? "right" : "left",
    room: Math.min(middle - distance, 5 * card),
    span: card * 1.1,
  });
  pilesOf(variant, "foundation").forEach(
    (name, index) => (places[name] = { x: middle, y: top + index * line, span: 2 * aisle - card * 1.1 }),
  );
  pilesOf(variant, "row").forEach(
    (name, index) => (places[name] = wing(index, aisle, top + (index >> 1) * line)),
  );
  const y = top + 4 * line;
  const cells = pilesOf(variant, "cell", "heap");
  const spread = (cells.length - 1) * card * 0.55;
  cells.forEach(
    (name, index) => (places[name] = { x: middle - spread + index * card * 1.1, y, span: card * 1.1 }),
  );
  pilesOf(variant, "reserve").forEach((name, index) => {
    places[name] = { ...wing(index, aisle + spread, y), span: card * 1.3 };
  });
  return { card, places };
}

/**
 * On a narrow screen the rows stand in two tiers. A cell that its own rows lock lies above them, or to
 * save height `between` them.
 * @param {Variant} variant @param {Space} space @param {number} tiers @returns {Layout}
 */
function columns(variant, { width, height, label }, tiers, between = false) {
  const [reserves, rows, spares, foundations] = [["reserve"], ["row"], ["cell", "heap"], ["foundation"]].map(
    (kinds) => pilesOf(variant, ...kinds),
  );
  const lockedByRows =
    spares.length > 0 && spares.every((cell) => rows.includes(variant.locks[cell]?.piles[0]));
  const inLine = lockedByRows && between;
  const overRows = lockedByRows && !between;
  const cells = inLine ? [] : spares;
  const all = inLine
    ? spares.flatMap((cell) => variant.locks[cell].piles.toSpliced(1, 0, cell))
    : [...reserves.slice(0, 1), ...rows, ...reserves.slice(1)];
  const across = Math.ceil(all.length / tiers);
  const topCount = foundations.length + (overRows ? 0 : cells.length);
  const heads = 1 + (overRows ? tiers : 0);
  const steps =
    Math.ceil(variant.cards / (rows.length + reserves.length)) + (tiers > 1 ? -2 : overRows ? 0 : 3);
  const spacing = width < 600 ? 1.07 : 1.14;
  const card = fit(
    width / (Math.max(across, topCount, 5.8) * spacing),
    (height - (heads + tiers) * label) / (heads * (TALL + 0.04) + tiers * (TALL + steps * 0.37)),
  );
  const head = label + (TALL + 0.04) * card;
  const pitch = Math.min(width / across, card * 1.5);
  const column = (/** @type {number} */ index) => (width - card) / 2 + (index - (across - 1) / 2) * pitch;
  const tier = (height - head) / tiers;
  const above = label + (overRows ? head : 0);
  /** @type {Layout["places"]} */
  const places = {};
  all.forEach((name, index) => {
    const y = head + Math.floor(index / across) * tier + above;
    const room = Math.min(tier - above - (TALL + (tiers > 1 ? 0.06 : 0)) * card, 6 * card);
    places[name] = { x: column(index % across), y, span: pitch };
    if (!spares.includes(name)) Object.assign(places[name], { fan: "down", room });
  });

  const heap = variant.piles[cells[0]] === "heap";
  // On a narrow screen the foundations close up, to leave the heap some room.
  const topPitch = heap && tiers > 1 ? card * 1.04 : Math.min(pitch, width / topCount);
  const start = heap ? (tiers > 1 ? 2 : column(0)) : (width - card - (foundations.length - 1) * topPitch) / 2;
  const shift = !heap && cells.length === 1 && across < 6 ? topPitch / 2 : 0;
  foundations.forEach(
    (name, index) => (places[name] = { x: start + shift + index * topPitch, y: label, span: topPitch }),
  );
  const edge = Math.min(column(0), start + shift - topPitch);
  cells.forEach((name, index) => {
    /** @type {Place} */
    const place = (places[name] = { x: index ? width - card - edge : edge, y: label, span: topPitch });
    if (overRows) {
      const under = variant.locks[name].piles.map((row) => places[row]);
      place.x = (under[0].x + under[under.length - 1].x) / 2;
      place.y = under[0].y - head;
      place.span = pitch * under.length;
    } else if (heap) {
      place.x = start + (foundations.length + (tiers > 1 ? 0.1 : 0.5)) * topPitch;
      place.fan = "right";
      place.room = Math.max(0, width - start - card - place.x);
    }
  });
  return { card, places, reach: (pitch - card) / 2 };
}

/** Two lines of foundations, twins one above the other. @param {Variant} variant @param {number} card @param {number} label @param {number[]} court */
function centreFoundations(variant, card, label, [left, top, width, height]) {
  const pitch = Math.min(card * 1.15, width / 4.08);
  return Object.fromEntries(
    pilesOf(variant, "foundation").map((name, index) => {
      const x = left + (width - card) / 2 + ((index >> 1) - 1.5) * pitch;
      return [name, { x, y: top + height / 2 + (index % 2 ? label + 2 : -TALL * card), span: pitch }];
    }),
  );
}

/** Rows run clockwise from the bottom left, and those at the sides grow outward. @param {Variant} variant @param {Space} space @returns {Layout} */
function square(variant, { width, height, label }) {
  const card = fit(width / 9.6, (height - 5 * label) / (5 * TALL));
  const gap = card * 0.16;
  const line = Math.min(height / 5, TALL * card + gap + label);
  const side = card * 4.85;
  const [left, top] = [(width - side) / 2, (height - 4 * line - TALL * card + label) / 2];
  const court = [left, top + TALL * card + gap, side, 4 * line - TALL * card - label - 2 * gap];
  const span = card * 1.3;
  const room = Math.min(left - gap - card, 5 * card);
  /** @type {Layout["places"]} */
  const places = centreFoundations(variant, card, label, court);
  pilesOf(variant, "row").forEach((name, index) => {
    if (index < 5)
      places[name] = { x: left - gap - card, y: top + (4 - index) * line, fan: "left", room, span };
    else if (index > 6)
      places[name] = { x: left + side + gap, y: top + (index - 7) * line, fan: "right", room, span };
    else
      places[name] = {
        x: left + ((index - 5) * (side + gap)) / 2,
        y: top,
        fan: "right",
        room: (side - gap) / 2 - card,
        span,
      };
  });
  places.stock = { x: left + card * 0.6, y: top + 4 * line, span: card * 1.5 };
  places.waste = {
    x: left + card * 1.9,
    y: top + 4 * line,
    fan: "right",
    room: side - card * 3.3,
    span: card * 1.1,
  };
  return { card, places, court };
}

/** The same ring for a phone held upright, where piles have more room downward. @param {Variant} variant @param {Space} space @returns {Layout} */
function tallSquare(variant, { width, height, label }) {
  const card = fit(width / 6.7, (height - 3 * label) / 9.6);
  const pitch = Math.min(width / 6, card * 1.4);
  const line = Math.min(height / 3, card * 4 + label);
  const [left, top] = [(width - card - 5 * pitch) / 2, (height - 3 * line) / 2 + label];
  const court = [left + (pitch + card) / 2, top + line - label, 4 * pitch, line];
  /** @type {Layout["places"]} */
  const places = centreFoundations(variant, card, label, court);
  const ring = ["12", "02", "01", "00", "10", "20", "30", "40", "50", "51", "52", "42", "22", "32"];
  [...pilesOf(variant, "row"), "stock", "waste"].forEach((name, index) => {
    const [across, down] = [...ring[index]].map(Number);
    const fanned =
      name === "stock"
        ? {}
        : { fan: /** @type {const} */ ("down"), room: line - label - (TALL + 0.04) * card };
    places[name] = {
      x: left + across * pitch,
      y: top + down * line,
      span: pitch,
      ...fanned,
    };
  });
  return { card, places, court };
}

const ORDER = "A23456789TJQK";

/**
 * How far each card lies from the bottom one. A pile that does not fit first tightens inside its
 * sequences, whose middle cards can be told from their ends, and then everywhere.
 * @param {string[]} cards @param {number} room @param {number} card @param {boolean} topmostOnly
 */
export function spread(cards, room, card, topmostOnly) {
  const gaps = Math.max(0, cards.length - 1);
  const rise = (/** @type {number} */ at) =>
    cards[at - 1]?.[1] === cards[at][1] ? ORDER.indexOf(cards[at][0]) - ORDER.indexOf(cards[at - 1][0]) : 0;
  const legible = card * 0.36;
  const minor = Array.from({ length: gaps }, (_, at) =>
    topmostOnly
      ? at < gaps - Math.floor(room / legible)
      : Math.abs(rise(at)) === 1 && rise(at) === rise(at + 1),
  );
  const minors = minor.filter(Boolean).length;
  const even = Math.min(card * STEP, room / gaps);

  const squeezed = topmostOnly
    ? 0
    : Math.max(Math.min(even, card * 0.08), (room - (gaps - minors) * legible) / (minors || 1));
  const small = even >= legible ? even : squeezed;
  const large = Math.min(card * STEP, (room - minors * small) / (gaps - minors || 1));
  let offset = 0;
  return cards.map((_, at) => (offset += at ? (minor[at - 1] ? small : large) : 0));
}
