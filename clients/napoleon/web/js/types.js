// The shapes of docs/protocol.md, for the type checker. No browser loads this file.

/**
 * @typedef {{id: string, name: string, bot: boolean}} Player
 * @typedef {"row" | "reserve" | "cell" | "heap" | "foundation" | "stock" | "waste"} Kind
 * @typedef {"playing" | "blocked" | "won" | "resigned" | "expired"} Status
 * @typedef {Record<string, string[]>} Piles
 * @typedef {{piles: string[], until: "any" | "all", condition: string}} Lock
 *
 * @typedef {{id: string, name: string, layout: string, decks: number, cards: number,
 *   piles: Record<string, Kind>, foundations: Record<string, {suit: string, builds: string | null}>,
 *   locks: Record<string, Lock>, rules: string[]}} Variant
 *
 * @typedef {{id: string, variant: string, player: Player, mode: "casual" | "daily" | "race",
 *   date: string | null, race: string | null, status: Status, home: number, moves: number,
 *   hinted: boolean, started_at: number, at: number, watchers?: number, voided?: boolean}} Summary
 * @typedef {Summary & {deal: string | null, closes_at: number | null, veiled: boolean,
 *   voided?: boolean}} View
 *
 * @typedef {{seq: number, at: number, kind: string, home: number, moves: number, piles?: Piles,
 *   locked?: string[], direction?: string | null, move?: string | null, cards?: string[],
 *   outcome?: Status}} GameEvent
 * @typedef {{game: string, events: GameEvent[], status: Status, legal: string[] | null}} Update
 *
 * @typedef {{rank: number | null, player: Player, game: string, status: Status, home: number,
 *   moves: number, ms: number, voided?: boolean, best?: {home: number, moves: number}}} Entry
 * @typedef {{variant: string, date: string, ends_at: number, closes_at: number, closed: boolean,
 *   deal: string | null, line: string[] | null, total: number, standings: Entry[], playing: Summary[],
 *   bots: boolean, you: Entry | null, neighbours: Entry[] | null}} Daily
 * @typedef {{date: string, ends_at: number,
 *   dailies: {variant: string, total: number, you: Entry | null}[]}} Today
 * @typedef {{date: string, closed: boolean, total: number, you: Entry | null}} Day
 *
 * @typedef {{id: string, variant: string, status: "open" | "starting" | "running" | "finished",
 *   host: string, deal: string | null, chosen_deal: boolean, exhibition: boolean, seconds: number,
 *   starts_at: number, closes_at: number, abandoned: boolean, rematch: string | null,
 *   entrants: Entry[]}} Race
 *
 * @typedef {{played: number, won: number, fewest_moves: number | null, best_ms: number | null}} Figures
 * @typedef {Player & {streak: {current: number, best: number}, resumable: Summary[], history: Summary[],
 *   statistics: Record<string, Figures & {hinted: Figures}>}} Profile
 *
 * @typedef {{verdict: string, final_verdict: string, losing_seq: number | null, losing_move: string | null,
 *   better_move: string | null, last_winnable_seq: number | null, first_lost_seq: number | null}} Analysis
 *
 * @typedef {{root: HTMLElement, path: string[], signal: AbortSignal}} Visit
 *   One stay on a page: where to draw, the path's segments, and a signal for when the reader leaves.
 */
export {};
