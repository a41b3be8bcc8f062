// Types for the checker; no browser loads this file. The protocol's own are generated, in protocol.d.ts.

/** @import * as protocol from "./protocol.js" */

/**
 * @typedef {protocol.PlayerRef} Player
 * @typedef {protocol.VariantInfo} Variant
 * @typedef {Variant["piles"][string]} Kind
 * @typedef {protocol.Lock} Lock
 * @typedef {protocol.View} View
 * @typedef {View["status"]} Status
 * @typedef {NonNullable<View["piles"]>} Piles
 * @typedef {protocol.Summary & {watchers?: number, voided?: boolean}} Summary
 * @typedef {protocol.Event} GameEvent
 * @typedef {Omit<protocol.UpdatePush, "type">} Update
 * @typedef {protocol.Entry} Entry
 * @typedef {protocol.Standings} Daily
 * @typedef {protocol.Today} Today
 * @typedef {protocol.Day} Day
 * @typedef {protocol.Race} Race
 * @typedef {protocol.Figures} Figures
 * @typedef {protocol.Profile} Profile
 * @typedef {protocol.Analysis} Analysis
 *
 * @typedef {{root: HTMLElement, path: string[], signal: AbortSignal}} Visit
 *   One stay on a page: where to draw, the path's segments, and a signal for when the reader leaves.
 */

/**
 * What a request of this type takes.
 * @template {keyof protocol.Requests} T
 * @typedef {Omit<protocol.Requests[T], "type" | "id">} Fields
 */

/**
 * Whether a path fits a pattern such as "/v1/games/{id}", a segment at a time.
 * @template Path, Pattern
 * @typedef {Pattern extends `${infer Wanted}/${infer Patterns}`
 *   ? Path extends `${infer Segment}/${infer Rest}` ? Fits<Segment, Wanted> & Fits<Rest, Patterns> : never
 *   : Path extends `${string}/${string}` ? never : Pattern extends Path | `{${string}}` ? true : never} Fits
 */

/**
 * The body that a route under /v1 answers with.
 * @template {string} Route
 * @typedef {Route extends `${infer Path}?${string}` ? Body<Path>
 *   : {[P in keyof protocol.Routes]: [Fits<`/v1/${Route}`, P>] extends [never] ? never : protocol.Routes[P]}[keyof protocol.Routes]} Body
 */
export {};
