// The deck, drawn on a card of 100 × 140. Ranks are strokes, so that no font decides how legible they are.
import { h, svgElement } from "../lib/dom.js";

/** Each fills a box of 100 around the origin. @type {Record<string, string>} */
const SUITS = {
  C: "M-13-8A23 23 0 1 1 13-8A23 23 0 1 1 5 20C6 36 10 44 18 49H-18C-10 44-6 36-5 20A23 23 0 1 1-13-8Z",
  S: "M0-50C10-32 44-14 44 12C44 36 16 40 5 22C6 36 10 44 18 49H-18C-10 44-6 36-5 22C-16 40-44 36-44 12C-44-14-10-32 0-50Z",
  H: "M0 48C-10 30-47 8-47-20C-47-51-8-55 0-23C8-55 47-51 47-20C47 8 10 30 0 48Z",
  D: "M0-51Q17-22 41 0Q17 22 0 51Q-17 22-41 0Q-17-22 0-51Z",
};

/** Each fills a box of 20 × 28. @type {Record<string, string>} */
const RANKS = {
  A: "M0 28 10 0l10 28M4 19.5h12",
  2: "M2 7C3-2.5 18-2.5 18 7.5 18 14 8 20 2 28h17",
  3: "M2.5 0H17L8.5 11C22 10 21 28 9.5 28c-4 0-7-2-8-5",
  4: "M14.5 28V0L0 20h20",
  5: "M17 0H4.5L3 13c6-5 15.5-2 15.5 6 0 10-13.5 12-17 4.5",
  6: "M14 0C7 3 1.5 11 1.5 19.5a8.5 8.5 0 0 0 17 0 8.5 8.5 0 0 0-17 0",
  7: "M1.5 0h17L7 28",
  8: "M10 12.5a7 6.25 0 0 1 0-12.5 7 6.25 0 0 1 0 12.5 8.5 7.75 0 0 0 0 15.5 8.5 7.75 0 0 0 0-15.5",
  9: "M6 28c7-3 12.5-11 12.5-19.5a8.5 8.5 0 0 0-17 0 8.5 8.5 0 0 0 17 0",
  T: "M-2 3 1 0v28M9.5 8c0-10.5 13.5-10.5 13.5 0v12c0 10.5-13.5 10.5-13.5 0z",
  J: "M8 0h8v20c0 10.5-14 10.5-14 1",
  Q: "M0 12C0-4 20-4 20 12v4C20 32 0 32 0 16zm11 8 10 9",
  K: "M2 0v28M18 0 2 17m6-6 11 17",
};

/** The gilt lines of every back, by class. The style sheet shows those of the chosen one. */
const BACKS = {
  frame: "M13 13h74v114H13z",
  laurel: "M41 82V58l18 24V58M50 22l4 6-4 6-4-6zm0 84 4 6-4 6-4-6z",
  "laurel wreath": "M24 70a26 26 0 1 0 52 0 26 26 0 1 0-52 0",
  lattice:
    "M13 13l74 76-37 38-37-38 74-76M13 127l74-76-37-38-37 38 74 76" +
    "M31.5 13 87 70l-55.5 57L13 108l74-76-18.5-19L13 70l55.5 57L87 108 13 32z",
  compass: "M50 24l7 39 24 7-24 7-7 39-7-39-24-7 24-7zv92M19 70h62M34 54l32 32m0-32L34 86",
};

/** Pips down each side, and the heights of those in the middle. @type {Record<string, [number, number[]]>} */
const PIPS = {
  2: [0, [-22, 22]],
  3: [0, [-29, 0, 29]],
  4: [2, []],
  5: [2, [0]],
  6: [3, []],
  7: [3, [-15]],
  8: [3, [-15, 15]],
  9: [4, [0]],
  T: [4, [-21, 21]],
};

const COAT = "M-33 43C-33 24-22 19-9 15H9C22 19 33 24 33 43Z";
const FACE = "M-12-15H12V-1C12 9 6 15 0 15S-12 9-12-1Z";
const FEATURES = "M-7.5-5h4m7 0h4M0-4l-1.5 6h2.5";

/** Portraits in a box of 76 × 86 around the origin, back to front. @type {Record<string, [string, string][]>} */
const COURTS = {
  J: [
    ["coat", COAT],
    ["linen", "M-9 15H9L13 43H-13Z"],
    [
      "gold",
      "M-34 31C-33 21-24 17-15 17L-13 24-22 26-23 33ZM34 31C33 21 24 17 15 17L13 24 22 26 23 33ZM-10 9H10V20L0 23-10 20ZM0 27l2.5 2.5L0 32l-2.5-2.5ZM0 35l2.5 2.5L0 40l-2.5-2.5Z",
    ],
    ["hair", "M-15-16H15V0L11 4H-11L-15 0Z"],
    ["skin", FACE],
    ["line", `${FEATURES}M-3 8h6`],
    ["hat", "M-35-11C-23-15-20-37 0-37S23-15 35-11C24-5 12-13 0-13S-24-5-35-11Z"],
    ["gold", "M4-25a6 6 0 1 0 12 0 6 6 0 1 0-12 0"],
    ["ruby", "M7-25a3 3 0 1 0 6 0 3 3 0 1 0-6 0"],
  ],
  Q: [
    ["hair", "M0-24C-22-24-17-2-22 10-26 22-12 25 0 22 12 25 26 22 22 10 17-2 22-24 0-24Z"],
    ["coat", "M-31 43C-31 27-22 22-12 20H12C22 22 31 27 31 43Z"],
    ["gold", "M-18 21H18C16 42-16 42-18 21Z"],
    ["skin", "M-5 10H5V18L14 21C11 36-11 36-14 21L-5 18Z"],
    ["skin", "M0-17C3-11 8-10 12-8 12 6 7 14 0 14S-12 6-12-8C-8-10-3-11 0-17Z"],
    ["line", "M-8-4q2.5 2 5 0m6 0q2.5 2 5 0M-1 3h2"],
    ["ruby", "M-4 7.5Q0 5.5 4 7.5 0 12-4 7.5ZM0 23l3 4-3 4-3-4Z"],
    ["gold", "M-15-17-19-32-9-26 0-38 9-26 19-32 15-17Q0-23-15-17Z"],
    ["ruby", "M0-31l3 4-3 4-3-4Z"],
  ],
  K: [
    ["coat", COAT],
    ["linen", "M-25 21-11 12H11L25 21 8 43H-8Z"],
    ["hat", "M-16 21l2 4h-4ZM16 21l2 4h-4ZM-8 31l2 4h-4ZM8 31l2 4h-4Z"],
    ["grey", "M-14-18H14C20-8 19 4 15 10 12 20 5 25 0 30-5 25-12 20-15 10-19 4-20-8-14-18Z"],
    ["skin", "M-12-16H12V0L8 6 0 3-8 6-12 0Z"],
    ["line", `${FEATURES}M-8 9Q-3 9 0 5 3 9 8 9M-2 12h4`],
    ["coat", "M-15-22C-15-38 15-38 15-22Z"],
    ["gold", "M-16-13-21-35-10-25 0-40 10-25 21-35 16-13Z"],
    ["ruby", "M0-24l3 4-3 4-3-4ZM-10-21l2 3-2 3-2-3ZM10-21l2 3-2 3-2-3Z"],
  ],
};

/** @param {string} suit @param {number} size */
const pip = (suit, size, x = 0, y = 0) =>
  svgElement("path", { d: SUITS[suit], transform: `translate(${x} ${y}) scale(${size / 100})` });

/** @param {string} suit */
export const suitMark = (suit) =>
  svgElement(
    "svg",
    { class: "suit-mark", viewBox: "-52 -52 104 104", "aria-hidden": "true" },
    pip(suit, 100),
  );

/** @param {string} rank @param {string} suit */
function picture(rank, suit) {
  if (rank in COURTS) {
    const backdrop = svgElement("path", { class: "backdrop", d: "M-38 43V-12C-38-53 38-53 38-12V43Z" });
    return [backdrop, ...COURTS[rank].map(([paint, d]) => svgElement("path", { class: paint, d }))];
  }
  if (rank === "A") return [svgElement("circle", { class: "wreath", r: 38 }), pip(suit, 50)];
  const [side, middle] = PIPS[rank];
  const size = [27, 0, 26, 23, 20][side];
  const reach = [0, 0, 26, 29, 32][side];
  const heights = Array.from({ length: side }, (_, index) => reach * ((2 * index) / (side - 1) - 1));
  const sides = heights.flatMap((y) => [pip(suit, size, -23, y), pip(suit, size, 23, y)]);
  return [
    svgElement(
      "g",
      "pips",
      sides,
      middle.map((y) => pip(suit, size, 0, y)),
    ),
    svgElement("g", "emblem", pip(suit, 68)),
  ];
}

/** @param {string} card */
function artwork([rank, suit]) {
  const parts =
    suit in SUITS
      ? [
          svgElement("path", { class: "rank", d: RANKS[rank] }),
          svgElement("g", "suit", pip(suit, 27)),
          svgElement("g", "picture", picture(rank, suit)),
        ]
      : [
          svgElement("rect", { class: "back", x: 6, y: 6, width: 88, height: 128, rx: 5 }),
          ...Object.entries(BACKS).map(([name, d]) => svgElement("path", { class: `gilt ${name}`, d })),
        ];
  // A browser that darkens pages by itself turns a CSS background dark, but leaves this shape as it is.
  const face = svgElement("rect", { class: "face", width: 100, height: 140, rx: 8.5 });
  return svgElement(
    "svg",
    { viewBox: "0 0 100 140", class: `suit-${suit}`, "aria-hidden": "true" },
    face,
    parts,
  );
}

/** @param {HTMLElement} element @param {string} card */
export function paintCard(element, card) {
  if (element.dataset.card !== card) element.replaceChildren(artwork(card));
  element.dataset.card = card;
  return element;
}

/** A card that lies in no pile. @param {string} card */
export const ornament = (card) => h("div", "card", artwork(card));
