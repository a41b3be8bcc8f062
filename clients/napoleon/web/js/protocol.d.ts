// Generated from protocol/ by `make schemas`. No browser loads this file.

export interface Protocol {
  requests?: Requests;
  replies?: Replies;
  pushes?: Pushes;
  routes?: Routes;
  errors?: Errors;
}
export interface Requests {
  "pair.new": PairNew;
  "devices.list": DevicesList;
  "devices.clear": DevicesClear;
  forget: Forget;
  check: Check;
  "club.watch": ClubWatch;
  "club.unwatch": ClubUnwatch;
  "club.new": ClubNew;
  "club.join": ClubJoin;
  "club.leave": ClubLeave;
  "club.rename": ClubRename;
  "club.relink": ClubRelink;
  "club.transfer": ClubTransfer;
  "club.close": ClubClose;
  rewind: Rewind;
  daily: Daily;
  "daily.watch": DailyWatch;
  "daily.unwatch": DailyUnwatch;
  "daily.appeal": DailyAppeal;
  new: New;
  move: Move;
  undo: Undo;
  collect: Collect;
  resign: Resign;
  hint: Hint;
  stuck: Stuck;
  watch: Watch;
  unwatch: Unwatch;
  "host.act": HostAct;
  report: Report;
  "announcement.watch": AnnouncementWatch;
  "announcement.unwatch": AnnouncementUnwatch;
  "lobby.watch": LobbyWatch;
  "lobby.unwatch": LobbyUnwatch;
  "match.join": MatchJoin;
  "match.leave": MatchLeave;
  "ratings.watch": RatingsWatch;
  "ratings.unwatch": RatingsUnwatch;
  hello: Hello;
  rename: Rename;
  preferences: Preferences;
  "player.watch": PlayerWatch;
  "player.unwatch": PlayerUnwatch;
  "puzzle.next": PuzzleNext;
  "puzzle.answer": PuzzleAnswer;
  "puzzle.keep": PuzzleKeep;
  "race.new": RaceNew;
  "race.join": RaceJoin;
  "race.leave": RaceLeave;
  "race.remove": RaceRemove;
  "race.start": RaceStart;
  "race.cancel": RaceCancel;
  "race.reschedule": RaceReschedule;
  "race.finish": RaceFinish;
  "race.rematch": RaceRematch;
  "race.watch": RaceWatch;
  "race.unwatch": RaceUnwatch;
  react: React;
  "season.watch": SeasonWatch;
  "season.unwatch": SeasonUnwatch;
  ping: Ping;
  "table.open": TableOpen;
  "table.join": TableJoin;
  "table.leave": TableLeave;
  "table.watch": TableWatch;
  "table.unwatch": TableUnwatch;
  "table.hold": TableHold;
  "tv.watch": TvWatch;
  "tv.unwatch": TvUnwatch;
}
/**
 * Makes a code that signs one more device in as you. It is good once, and for ten minutes.
 */
export interface PairNew {
  type: "pair.new";
  id: number;
  site?: string | null;
}
/**
 * Lists your devices, oldest first.
 */
export interface DevicesList {
  type: "devices.list";
  id: number;
}
/**
 * Every token of yours but this socket's stops working, and so does every pairing code.
 */
export interface DevicesClear {
  type: "devices.clear";
  id: number;
}
/**
 * Deletes you for good, and then closes the socket. Your games stay, under no name.
 */
export interface Forget {
  type: "forget";
  id: number;
  name: string;
}
/**
 * Is refused if `request` would be for its name, code, deal or time. It changes nothing.
 */
export interface Check {
  type: "check";
  id: number;
  request: Rename | ClubNew | ClubJoin | New | RaceNew | RaceJoin | TableJoin;
}
/**
 * Takes a name that nobody else has.
 */
export interface Rename {
  type: "rename";
  id: number;
  name: string;
}
/**
 * Founds a club, with you as its owner.
 */
export interface ClubNew {
  type: "club.new";
  id: number;
  name: string;
  key?: string | null;
}
/**
 * Joins a club with the code from its link.
 */
export interface ClubJoin {
  type: "club.join";
  id: number;
  club: string;
  code: string;
}
/**
 * Starts a casual game and watches it.
 */
export interface New {
  type: "new";
  id: number;
  variant: string;
  deal?: string | null;
  winnable?: boolean | null;
  origin?: Origin | null;
  moves?: string[] | null;
  ghost?: string | null;
  offline?: boolean | null;
  key?: string | null;
}
/**
 * A game's board after event `seq`.
 */
export interface Origin {
  game: string;
  seq: number;
}
/**
 * Opens a race, with you as its host and first entrant.
 */
export interface RaceNew {
  type: "race.new";
  id: number;
  variant: string;
  deal?: string | null;
  seconds?: number | null;
  exhibition?: boolean | null;
  private?: boolean | null;
  club?: string | null;
  starts_at?: number | null;
  capacity?: number | null;
  bots?: boolean | null;
  key?: string | null;
}
/**
 * Enters a race.
 */
export interface RaceJoin {
  type: "race.join";
  id: number;
  race: string;
}
/**
 * Takes a seat, and watches the game.
 */
export interface TableJoin {
  type: "table.join";
  id: number;
  game: string;
  code: string;
}
/**
 * Follows a club's page, in place of any other. For its members.
 */
export interface ClubWatch {
  type: "club.watch";
  id: number;
  club: string;
}
/**
 * Stops following a club's page.
 */
export interface ClubUnwatch {
  type: "club.unwatch";
  id: number;
}
/**
 * Leaves a club. Or the owner removes `player`, which changes the code, and is sent the club.
 */
export interface ClubLeave {
  type: "club.leave";
  id: number;
  club: string;
  player?: string | null;
}
/**
 * Renames a club. For the owner.
 */
export interface ClubRename {
  type: "club.rename";
  id: number;
  club: string;
  name: string;
}
/**
 * Changes the code, so that earlier links stop working. For the owner.
 */
export interface ClubRelink {
  type: "club.relink";
  id: number;
  club: string;
}
/**
 * Makes another member the owner. For the owner.
 */
export interface ClubTransfer {
  type: "club.transfer";
  id: number;
  club: string;
  player: string;
}
/**
 * Closes a club for good. For the owner.
 */
export interface ClubClose {
  type: "club.close";
  id: number;
  club: string;
}
/**
 * Takes back moves as far as the latest position proven winnable, and marks the game as hinted.
 */
export interface Rewind {
  type: "rewind";
  id: number;
  game: string;
  seq: number;
  key?: string | null;
}
/**
 * Begins or resumes your one attempt at a day's deal, and watches it.
 */
export interface Daily {
  type: "daily";
  id: number;
  variant: string;
  date?: string | null;
}
/**
 * Follows a day's leaderboard, in place of any other.
 */
export interface DailyWatch {
  type: "daily.watch";
  id: number;
  variant: string;
  date?: string | null;
  bots?: boolean | null;
  club?: string | null;
}
/**
 * Stops following a day's leaderboard.
 */
export interface DailyUnwatch {
  type: "daily.unwatch";
  id: number;
}
/**
 * Asks a moderator to review your held attempt.
 */
export interface DailyAppeal {
  type: "daily.appeal";
  id: number;
  game: string;
}
/**
 * Makes a move.
 */
export interface Move {
  type: "move";
  id: number;
  game: string;
  seq: number;
  move: string;
  key?: string | null;
}
/**
 * Takes back one move.
 */
export interface Undo {
  type: "undo";
  id: number;
  game: string;
  seq: number;
  key?: string | null;
}
/**
 * Makes every safe move to the foundations.
 */
export interface Collect {
  type: "collect";
  id: number;
  game: string;
  seq: number;
  key?: string | null;
}
/**
 * Ends the game.
 */
export interface Resign {
  type: "resign";
  id: number;
  game: string;
  seq: number;
  key?: string | null;
}
/**
 * Asks the solver for a move, and marks the game as hinted.
 */
export interface Hint {
  type: "hint";
  id: number;
  game: string;
  seq: number;
  key?: string | null;
}
/**
 * Asks whether any sequence of moves still brings a card home or turns the stock.
 */
export interface Stuck {
  type: "stuck";
  id: number;
  game: string;
}
/**
 * Watches a game, from its present view or from the event after `after`.
 */
export interface Watch {
  type: "watch";
  id: number;
  game: string;
  after?: number | null;
  after_at?: number | null;
}
/**
 * Stops watching a game.
 */
export interface Unwatch {
  type: "unwatch";
  id: number;
  game: string;
}
/**
 * Does one of the host's actions, such as `ban`, and logs it.
 */
export interface HostAct {
  type: "host.act";
  id: number;
  action: string;
  subject?: string | null;
  text?: string | null;
}
/**
 * Tells the moderators about a player, or about one of their games.
 */
export interface Report {
  type: "report";
  id: number;
  player: string;
  reason: "name" | "cheating" | "other";
  game?: string | null;
  note?: string | null;
}
/**
 * Follows the host's announcement.
 */
export interface AnnouncementWatch {
  type: "announcement.watch";
  id: number;
}
/**
 * Stops following the host's announcement.
 */
export interface AnnouncementUnwatch {
  type: "announcement.unwatch";
  id: number;
}
/**
 * Follows the lobby.
 */
export interface LobbyWatch {
  type: "lobby.watch";
  id: number;
}
/**
 * Stops following the lobby.
 */
export interface LobbyUnwatch {
  type: "lobby.unwatch";
  id: number;
}
/**
 * Waits for an opponent, in one game or any. A `race` push then brings a race that starts by itself.
 */
export interface MatchJoin {
  type: "match.join";
  id: number;
  variant?: string | null;
}
/**
 * Stops waiting. If you had been paired already, the `race` push comes before the reply.
 */
export interface MatchLeave {
  type: "match.leave";
  id: number;
}
/**
 * Follows a leaderboard of ratings, in place of any other.
 */
export interface RatingsWatch {
  type: "ratings.watch";
  id: number;
  bots?: boolean | null;
  club?: string | null;
}
/**
 * Stops following a leaderboard of ratings.
 */
export interface RatingsUnwatch {
  type: "ratings.unwatch";
  id: number;
}
/**
 * Signs in with a token, or with the code of `pair.new`. With neither, makes a new player.
 *
 * Its `key` is a secret: whoever sends it again gets the same player and token.
 */
export interface Hello {
  type: "hello";
  id: number;
  token?: string | null;
  bot?: boolean | null;
  invite?: string | null;
  pair?: string | null;
  key?: string | null;
}
/**
 * Reads your preferences, after changing any that are given.
 */
export interface Preferences {
  type: "preferences";
  id: number;
  unlisted?: boolean | null;
}
/**
 * Follows a player, to learn when their profile should be read again.
 */
export interface PlayerWatch {
  type: "player.watch";
  id: number;
  player: string;
}
/**
 * Stops following a player.
 */
export interface PlayerUnwatch {
  type: "player.unwatch";
  id: number;
  player: string;
}
/**
 * Gives a puzzle that suits your rating and that you have not had. It is the same until you answer it.
 */
export interface PuzzleNext {
  type: "puzzle.next";
  id: number;
  variant?: string | null;
}
/**
 * Answers a puzzle; no moves at all give it up. Only your first answer to each is rated.
 */
export interface PuzzleAnswer {
  type: "puzzle.answer";
  id: number;
  puzzle: string;
  /**
   * @maxItems 50
   */
  moves: string[];
  key?: string | null;
}
/**
 * Gives up to five puzzles with their solutions, for offline. They are the same until you answer them,
 * and are never rated for you.
 */
export interface PuzzleKeep {
  type: "puzzle.keep";
  id: number;
}
/**
 * Leaves a race before its start.
 */
export interface RaceLeave {
  type: "race.leave";
  id: number;
  race: string;
}
/**
 * Removes an entrant for good: before the start, or a latecomer who has not moved. For the host.
 */
export interface RaceRemove {
  type: "race.remove";
  id: number;
  race: string;
  player: string;
}
/**
 * Starts the countdown. For the host.
 */
export interface RaceStart {
  type: "race.start";
  id: number;
  race: string;
}
/**
 * Calls a race off before its start. For the host, or the owner of its club.
 */
export interface RaceCancel {
  type: "race.cancel";
  id: number;
  race: string;
}
/**
 * Sets another time for a race that has not started. For the host, or the owner of its club.
 */
export interface RaceReschedule {
  type: "race.reschedule";
  id: number;
  race: string;
  starts_at: number;
}
/**
 * Ends a race whose unfinished entrants have all been away for two minutes. For the host.
 */
export interface RaceFinish {
  type: "race.finish";
  id: number;
  race: string;
}
/**
 * Opens or joins the rematch of a finished race that you were in.
 */
export interface RaceRematch {
  type: "race.rematch";
  id: number;
  race: string;
}
/**
 * Follows a race.
 */
export interface RaceWatch {
  type: "race.watch";
  id: number;
  race: string;
}
/**
 * Stops following a race.
 */
export interface RaceUnwatch {
  type: "race.unwatch";
  id: number;
  race: string;
}
/**
 * Sends a reaction to a game that this connection watches.
 */
export interface React {
  type: "react";
  id: number;
  game: string;
  reaction: "bravo" | "wow" | "hmm" | "ouch" | "love";
}
/**
 * Follows a season's leaderboard, in place of any other.
 */
export interface SeasonWatch {
  type: "season.watch";
  id: number;
  season: string;
  variant?: string | null;
  bots?: boolean | null;
  club?: string | null;
}
/**
 * Stops following a season's leaderboard.
 */
export interface SeasonUnwatch {
  type: "season.unwatch";
  id: number;
}
/**
 * Asks for the server's time.
 */
export interface Ping {
  type: "ping";
  id: number;
}
/**
 * Makes your casual game a shared one, and gives the code that lets others join.
 */
export interface TableOpen {
  type: "table.open";
  id: number;
  game: string;
}
/**
 * Gives up your seat. With `player`, the owner removes that one, which changes the code.
 */
export interface TableLeave {
  type: "table.leave";
  id: number;
  game: string;
  player?: string | null;
}
/**
 * Follows who is at a shared game, and what each of them holds.
 */
export interface TableWatch {
  type: "table.watch";
  id: number;
  game: string;
}
/**
 * Stops following a table.
 */
export interface TableUnwatch {
  type: "table.unwatch";
  id: number;
  game: string;
}
/**
 * Shows a table that you follow which cards you hold, or without `holding` none. It is not stored.
 */
export interface TableHold {
  type: "table.hold";
  id: number;
  game: string;
  holding?: Hold | null;
}
/**
 * The top `size` cards of a pile, of which `card` is the lowest.
 */
export interface Hold {
  pile: string;
  card: string;
  size: number;
}
/**
 * Follows a channel, in place of any other: all games, or those of one variant or player.
 */
export interface TvWatch {
  type: "tv.watch";
  id: number;
  variant?: string | null;
  player?: string | null;
}
/**
 * Stops following the channel.
 */
export interface TvUnwatch {
  type: "tv.unwatch";
  id: number;
  variant?: string | null;
  player?: string | null;
}
export interface Replies {
  "pair.new": PairReply;
  "devices.list": DevicesReply;
  "devices.clear": DevicesReply;
  forget: Ok;
  check: Ok;
  "club.watch": ClubHomeReply;
  "club.unwatch": Ok;
  "club.new": ClubReply;
  "club.join": ClubReply;
  "club.leave": Ok | ClubReply;
  "club.rename": ClubReply;
  "club.relink": ClubReply;
  "club.transfer": ClubReply;
  "club.close": Ok;
  rewind: RewindReply;
  daily: ViewReply;
  "daily.watch": DailyReply;
  "daily.unwatch": Ok;
  "daily.appeal": Ok;
  new: ViewReply;
  move: UpdateReply;
  undo: UpdateReply;
  collect: UpdateReply;
  resign: UpdateReply;
  hint: HintReply;
  stuck: StuckReply;
  watch: ViewReply | ResumeReply;
  unwatch: Ok;
  "host.act": HostActReply;
  report: Ok;
  "announcement.watch": AnnouncementReply;
  "announcement.unwatch": Ok;
  "lobby.watch": LobbyReply;
  "lobby.unwatch": Ok;
  "match.join": MatchReply;
  "match.leave": Ok;
  "ratings.watch": RatingsReply;
  "ratings.unwatch": Ok;
  hello: HelloReply;
  rename: PlayerReply;
  preferences: PreferencesReply;
  "player.watch": FollowedPlayerReply;
  "player.unwatch": Ok;
  "puzzle.next": PuzzleReply;
  "puzzle.answer": AnswerReply;
  "puzzle.keep": KeptReply;
  "race.new": RaceReply;
  "race.join": RaceReply;
  "race.leave": RaceReply;
  "race.remove": RaceReply;
  "race.start": RaceReply;
  "race.cancel": RaceReply;
  "race.reschedule": RaceReply;
  "race.finish": RaceReply;
  "race.rematch": RaceReply;
  "race.watch": RaceReply;
  "race.unwatch": Ok;
  react: Ok;
  "season.watch": SeasonReply;
  "season.unwatch": Ok;
  ping: PingReply;
  "table.open": CodeReply;
  "table.join": ViewReply;
  "table.leave": LeftReply;
  "table.watch": TableReply;
  "table.unwatch": Ok;
  "table.hold": Ok;
  "tv.watch": TvReply;
  "tv.unwatch": Ok;
}
export interface PairReply {
  type: "ok";
  code: string;
  expires_at: number;
  link: string | null;
  qr: string[];
  id: number;
}
export interface DevicesReply {
  type: "ok";
  devices: Device[];
  id: number;
}
/**
 * A token that works.
 */
export interface Device {
  name: string;
  added_at: number;
  current: boolean;
}
/**
 * The request with this `id` succeeded.
 */
export interface Ok {
  type: "ok";
  id: number;
}
export interface ClubHomeReply {
  type: "ok";
  home: ClubHome;
  id: number;
}
/**
 * `playing` has each member's latest live game, and `races` the club's coming and then its past ones.
 */
export interface ClubHome {
  club: Club;
  date: string;
  featured: string;
  played: Played[];
  playing: Summary[];
  races: Race[];
}
/**
 * A club as its members see it. `owner` is a player's id, and `code` lets others join.
 */
export interface Club {
  id: string;
  name: string;
  owner: string;
  members: PlayerRef[];
  code: string;
}
/**
 * A player as anyone may see them.
 */
export interface PlayerRef {
  id: string;
  name: string;
  bot: boolean;
  house: boolean;
}
/**
 * A member who has ended an attempt at any of today's dailies, with the points of the best.
 */
export interface Played {
  player: PlayerRef;
  points: number;
}
/**
 * A game in a list: no card and no deal number.
 */
export interface Summary {
  id: string;
  variant: string;
  player: PlayerRef;
  mode: "casual" | "daily" | "race";
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  moves: number;
  hinted: boolean;
  date: string | null;
  race: string | null;
  started_at: number;
  at: number;
  practice: boolean;
  ghost: boolean;
  shared: boolean;
  offline: boolean;
}
/**
 * `host` is a player's id, and `deal` is null until the finish. `entrants` may be a part of `total`.
 */
export interface Race {
  id: string;
  variant: string;
  status: "open" | "starting" | "running" | "finished";
  seconds: number;
  entrants: Entry[];
  host: string;
  deal: string | null;
  chosen_deal: boolean;
  exhibition: boolean;
  created_at: number;
  starts_at: number | null;
  closes_at: number | null;
  abandoned: boolean;
  rematch: string | null;
  private: boolean;
  club: string | null;
  capacity: number;
  bots: boolean;
  scheduled: boolean;
  joins_until: number | null;
  latecomers: string[];
  total: number;
  playing: number;
  round: number;
  score: Score[];
  scored: number;
  rated: boolean;
  ratings: {
    [k: string]: Stake;
  };
}
/**
 * A line of a daily's standings, or a race's entrant. What is not known yet is null.
 */
export interface Entry {
  player: PlayerRef;
  rank: number | null;
  game: string | null;
  status: ("playing" | "blocked" | "won" | "resigned" | "expired") | null;
  home: number | null;
  moves: number | null;
  ms: number | null;
  voided: boolean;
  best: BestPoint | null;
  points: number | null;
  held: boolean;
  hold_reason: ("repeated" | "too_fast") | null;
  appealed: boolean;
  excluded: boolean;
}
/**
 * The most cards that a race's entrant has had home, and the moves that it took.
 */
export interface BestPoint {
  home: number;
  moves: number;
}
/**
 * A player's total over a race and its rematches. Each race gives a point for every rival beaten.
 */
export interface Score {
  player: PlayerRef;
  rank: number;
  points: number;
  wins: number;
  races: number;
}
/**
 * A rating before a match. `change` is null until the end, if it does not count, and for a house bot.
 */
export interface Stake {
  value: number;
  provisional: boolean;
  change: number | null;
}
export interface ClubReply {
  type: "ok";
  club: Club;
  id: number;
}
/**
 * A hint for the position reached, and how many moves were taken back to reach it.
 */
export interface RewindReply {
  type: "ok";
  game: string;
  events: Event[];
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  legal: string[] | null;
  verdict: "winnable" | "lost" | "unknown";
  move: string | null;
  reason: string | null;
  relies_on_stock: boolean;
  line: string[] | null;
  id: number;
  undone: number;
}
/**
 * One thing that happened in a game. Which further fields it has depends on `kind`.
 */
export interface Event {
  seq: number;
  at: number;
  kind: string;
  home: number;
  moves: number;
  move?: string | null;
  cards?: string[];
  /**
   * Pile name to cards, bottom to top.
   */
  piles?: {
    [k: string]: string[];
  };
  locked?: string[];
  direction?: ("up" | "down") | null;
  verdict?: "winnable" | "lost" | "unknown";
  outcome?: "won" | "resigned" | "expired";
  by?: string;
  player?: string;
}
export interface ViewReply {
  type: "ok";
  view: View;
  id: number;
}
/**
 * A game as one viewer may see it. While it is `veiled`, `piles`, `locked` and `direction` are null.
 */
export interface View {
  id: string;
  variant: string;
  player: PlayerRef;
  deal: string | null;
  mode: "casual" | "daily" | "race";
  date: string | null;
  race: string | null;
  closes_at: number | null;
  seq: number;
  at: number;
  started_at: number;
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  moves: number;
  hinted: boolean;
  watchers: number;
  veiled: boolean;
  piles: {
    [k: string]: string[];
  } | null;
  locked: string[] | null;
  direction: ("up" | "down") | null;
  legal: string[] | null;
  voided: boolean;
  practice: boolean;
  origin: Origin | null;
  ghost: string | null;
  shared: boolean;
  seats: PlayerRef[];
  former_seats: PlayerRef[];
  offline: boolean;
}
export interface DailyReply {
  type: "ok";
  daily: Standings;
  id: number;
}
/**
 * One page of a daily's leaderboard. `deal` and `line` are null until it has closed.
 */
export interface Standings {
  variant: string;
  date: string;
  total: number;
  standings: Entry[];
  ends_at: number;
  closes_at: number;
  bots: boolean;
  closed: boolean;
  deal: string | null;
  line: string[] | null;
  playing: Summary[];
  you: Entry | null;
  neighbours: Entry[];
  par: number | null;
  featured: boolean;
  club: string | null;
}
/**
 * The events that a command caused.
 */
export interface UpdateReply {
  type: "ok";
  game: string;
  events: Event[];
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  legal: string[] | null;
  id: number;
}
/**
 * There is a `move` only if the `verdict` is `winnable`.
 */
export interface HintReply {
  type: "ok";
  game: string;
  events: Event[];
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  legal: string[] | null;
  verdict: "winnable" | "lost" | "unknown";
  move: string | null;
  reason: string | null;
  relies_on_stock: boolean;
  line: string[] | null;
  id: number;
}
export interface StuckReply {
  type: "ok";
  game: string;
  seq: number;
  stuck: boolean;
  id: number;
}
/**
 * The events that a watcher has missed.
 */
export interface ResumeReply {
  type: "ok";
  game: string;
  events: Event[];
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  legal: string[] | null;
  veiled: boolean;
  id: number;
}
export interface HostActReply {
  type: "ok";
  outcome: string;
  id: number;
}
export interface AnnouncementReply {
  type: "ok";
  announcement: string | null;
  id: number;
}
export interface LobbyReply {
  type: "ok";
  games: LiveSummary[];
  races: Race[];
  online: number;
  id: number;
}
/**
 * A game that is being played now.
 */
export interface LiveSummary {
  id: string;
  variant: string;
  player: PlayerRef;
  mode: "casual" | "daily" | "race";
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  moves: number;
  hinted: boolean;
  date: string | null;
  race: string | null;
  started_at: number;
  at: number;
  practice: boolean;
  ghost: boolean;
  shared: boolean;
  offline: boolean;
  watchers: number;
}
export interface MatchReply {
  type: "ok";
  online: number;
  house_bot_after: number | null;
  id: number;
}
export interface RatingsReply {
  type: "ok";
  ratings: Ratings;
  id: number;
}
/**
 * One page of the players whose ratings are not provisional, the best first.
 */
export interface Ratings {
  total: number;
  standings: RatedPlayer[];
  you: RatedPlayer | null;
  neighbours: RatedPlayer[];
}
export interface RatedPlayer {
  rank: number;
  player: PlayerRef;
  value: number;
  games: number;
}
export interface HelloReply {
  type: "ok";
  player: PlayerRef;
  token: string;
  now: number;
  id: number;
}
export interface PlayerReply {
  type: "ok";
  player: PlayerRef;
  id: number;
}
export interface PreferencesReply {
  type: "ok";
  unlisted: boolean;
  id: number;
}
/**
 * `revision` grows with each change to the player, such as a rename or a void, but not with a game.
 */
export interface FollowedPlayerReply {
  type: "ok";
  player: PlayerRef;
  revision: number;
  id: number;
}
export interface PuzzleReply {
  type: "ok";
  puzzle: Puzzle;
  id: number;
}
/**
 * No fewer than `moves` moves bring a card home.
 */
export interface Puzzle {
  id: string;
  variant: string;
  board: LessonBoard;
  moves: number;
  rating: number;
}
export interface LessonBoard {
  /**
   * Pile name to cards, bottom to top.
   */
  piles: {
    [k: string]: string[];
  };
  locked: string[];
  direction: ("up" | "down") | null;
}
export interface AnswerReply {
  type: "ok";
  solved: boolean;
  trapped: boolean;
  solution: string[];
  trap: string[] | null;
  rating: Rating;
  change: number | null;
  deal: string;
  lead_in: string[];
  source: Origin | null;
  id: number;
}
export interface Rating {
  value: number;
  provisional: boolean;
  games: number;
}
export interface KeptReply {
  type: "ok";
  puzzles: KeptPuzzle[];
  id: number;
}
/**
 * An answer is right if it ends on the same board as one of `wins`, in as many moves.
 */
export interface KeptPuzzle {
  puzzle: Puzzle;
  wins: string[][];
  traps: string[][];
  deal: string;
  lead_in: string[];
}
export interface RaceReply {
  type: "ok";
  race: Race;
  id: number;
}
export interface SeasonReply {
  type: "ok";
  season: Season;
  id: number;
}
/**
 * One page of a season's leaderboard. It is `finished` once its last day has closed.
 */
export interface Season {
  season: string;
  variant: string | null;
  bots: boolean;
  club: string | null;
  first_day: string;
  last_day: string;
  finished: boolean;
  previous: string | null;
  next: string | null;
  total: number;
  standings: SeasonEntry[];
  you: SeasonEntry | null;
  neighbours: SeasonEntry[];
}
/**
 * `days` counts the days with an ended attempt, and `won` those with a win.
 */
export interface SeasonEntry {
  rank: number;
  player: PlayerRef;
  points: number;
  days: number;
  won: number;
}
export interface PingReply {
  type: "ok";
  now: number;
  id: number;
}
export interface CodeReply {
  type: "ok";
  code: string;
  id: number;
}
/**
 * Only the owner is told the `code`.
 */
export interface LeftReply {
  type: "ok";
  code: string | null;
  id: number;
}
export interface TableReply {
  type: "ok";
  table: Table;
  id: number;
}
/**
 * Who is at a shared game now, the owner first, and who has left it.
 */
export interface Table {
  game: string;
  seats: Seat[];
  former_seats: PlayerRef[];
}
/**
 * A player is `present` while one of their connections follows the table.
 */
export interface Seat {
  player: PlayerRef;
  present: boolean;
  holding: Hold | null;
}
export interface TvReply {
  type: "ok";
  game: string | null;
  replay: boolean;
  since: number | null;
  step_ms: number | null;
  id: number;
}
export interface Pushes {
  club: ClubPush;
  "club.left": ClubLeftPush;
  daily: DailyPush;
  update: UpdatePush;
  reset: ResetPush;
  watchers: WatchersPush;
  announcement: AnnouncementPush;
  lobby: LobbyPush;
  ratings: RatingsPush;
  player: PlayerPush;
  race: RacePush;
  reaction: ReactionPush;
  season: SeasonPush;
  table: TablePush;
  tv: TvPush;
}
/**
 * The followed club's page changed.
 */
export interface ClubPush {
  type: "club";
  home: ClubHome;
}
/**
 * You are no longer in the club with this id, so something of it that you followed has ended.
 */
export interface ClubLeftPush {
  type: "club.left";
  club: string;
}
/**
 * The followed leaderboard changed.
 */
export interface DailyPush {
  type: "daily";
  daily: Standings;
}
/**
 * A watched game has new events.
 */
export interface UpdatePush {
  type: "update";
  game: string;
  events: Event[];
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  legal: string[] | null;
}
/**
 * A failover or a restore changed a watched game's history. Start again from `view`.
 */
export interface ResetPush {
  type: "reset";
  game: string;
  view: View;
}
/**
 * The number of a game's spectators changed.
 */
export interface WatchersPush {
  type: "watchers";
  game: string;
  count: number;
}
/**
 * The host's announcement changed.
 */
export interface AnnouncementPush {
  type: "announcement";
  announcement: string | null;
}
/**
 * The lobby changed.
 */
export interface LobbyPush {
  type: "lobby";
  games: LiveSummary[];
  races: Race[];
  online: number;
}
/**
 * The first page of the followed ratings changed, or your own place in them.
 */
export interface RatingsPush {
  type: "ratings";
  ratings: Ratings;
}
/**
 * A followed player changed, or a game of theirs began, had its first move or hint, or ended.
 */
export interface PlayerPush {
  type: "player";
  player: PlayerRef;
  revision: number;
}
/**
 * A followed race changed.
 */
export interface RacePush {
  type: "race";
  race: Race;
}
/**
 * How often a reaction was sent to a watched game since the last such push.
 */
export interface ReactionPush {
  type: "reaction";
  game: string;
  reaction: "bravo" | "wow" | "hmm" | "ouch" | "love";
  count: number;
}
/**
 * The followed season's first page changed, or your own place in it.
 */
export interface SeasonPush {
  type: "season";
  season: Season;
}
/**
 * At a followed table somebody came, went, or picked up or put down a card.
 */
export interface TablePush {
  type: "table";
  table: Table;
}
/**
 * The followed channel shows another game, or none.
 */
export interface TvPush {
  type: "tv";
  game: string | null;
  replay: boolean;
  since: number | null;
  step_ms: number | null;
}
export interface Routes {
  "/v1/me/cookie": Cookie;
  "/v1/host/holds": Audit;
  "/v1/host/audit/{period}": Audit;
  "/v1/host/evidence/{id}": Evidence;
  "/v1/clubs/{id}/home": ClubHome;
  "/v1/clubs": Clubs;
  "/v1/clubs/{id}": Club;
  "/v1/records": Replay;
  "/v1/records/analysis": Analysis;
  "/v1/daily": Today;
  "/v1/daily/{variant}": Days;
  "/v1/daily/{variant}/{date}/replay": Replay;
  "/v1/daily/{variant}/{date}": Standings;
  "/v1/deals/{variant}": Deal;
  "/v1/deals/{variant}/{number}": Deal;
  "/v1/games": LiveGames;
  "/v1/games/{id}": View;
  "/v1/games/{id}/analysis": Analysis;
  "/v1/games/{id}/progress": Progress;
  "/v1/games/{id}/challenge": Challenge;
  "/v1/games/{id}/challengers": Challenges;
  "/v1/players/{id}/challengers": Challenges;
  "/v1/host/overview": Overview;
  "/v1/host/players": HostPlayers;
  "/v1/host/reports": OpenReports;
  "/v1/host/clubs": HostClubs;
  "/v1/host/invites": HostInvites;
  "/v1/host/log": ActionLog;
  "/v1/lessons": Lessons;
  "/v1/ratings": Ratings;
  "/v1/players/{id}/ratings": RatingCurve;
  "/v1/players/{id}": Profile;
  "/v1/puzzles/daily": OnePuzzle;
  "/v1/puzzles/{id}": OnePuzzle;
  "/v1/races": Races;
  "/v1/me/races": Races;
  "/v1/races/{id}": Race;
  "/v1/results": Results;
  "/v1/export": Export;
  "/v1/seasons/{season}": Season;
  "/v1/players/{id}/seasons": PlayerSeasons;
  "/v1/info": Info;
  "/v1/variants": Variants;
  "/healthz": Health;
  "/readyz": Health;
}
export interface Cookie {
  token: string | null;
}
export interface Audit {
  total: number;
  attempts: Audited[];
}
export interface Audited {
  game: string;
  player: PlayerRef;
  held: boolean;
  signals: Signals;
  grounds: ("held" | "leader" | "reported")[];
  variant: string;
  date: string;
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  ms: number;
  reason: ("repeated" | "too_fast") | null;
  appealed: boolean;
  voided: boolean;
  excluded: boolean;
}
/**
 * Figures that prompt a person's review. They prove nothing, and name no move.
 */
export interface Signals {
  commands: number;
  ms_per_command: number | null;
  ms_to_first_move: number | null;
  undos: number;
  moves: number;
  par: number | null;
  nearest_line: string | null;
  shared_moves: number;
  same_line_as: string | null;
  ms_per_move: number | null;
  past_attempts: number;
  past_wins: number;
  past_ms_per_move: number | null;
}
export interface Evidence {
  attempt: Audited;
  thinking: number[];
  line: ComparedMove[] | null;
  nearest_line: ComparedMove[] | null;
  nearest_player: PlayerRef | null;
}
export interface ComparedMove {
  move: string;
  shared: boolean;
}
export interface Clubs {
  clubs: ClubSummary[];
}
export interface ClubSummary {
  id: string;
  name: string;
  owner: string;
  size: number;
}
/**
 * A game that the server does not store, to step through. It has no times, so each `at` is 0.
 */
export interface Replay {
  variant: string;
  deal: string;
  player: string | null;
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  events: Event[];
  players: PlayerRef[];
}
/**
 * Where an ended game was lost. What the solver has not proven is null.
 */
export interface Analysis {
  verdict: "winnable" | "lost" | "unknown";
  final_verdict: "winnable" | "lost" | "unknown";
  losing_seq: number | null;
  losing_move: string | null;
  better_move: string | null;
  last_winnable_seq: number | null;
  first_lost_seq: number | null;
  line: string[] | null;
  line_events: Event[];
  moves: number | null;
  taken_back: number | null;
  par: number | null;
  detours: Detour[];
}
/**
 * The moves that stand from `first_seq` to `last_seq` could have been `instead`, which is shorter.
 */
export interface Detour {
  first_seq: number;
  last_seq: number;
  instead: string[];
  saves: number;
}
export interface Today {
  date: string;
  ends_at: number;
  closes_at: number;
  dailies: DailySummary[];
  featured: string;
}
export interface DailySummary {
  variant: string;
  total: number;
  you: Entry | null;
  par: number | null;
}
export interface Days {
  days: Day[];
}
export interface Day {
  date: string;
  closed: boolean;
  total: number;
  deal: string | null;
  you: Entry | null;
  par: number | null;
  variant: string;
}
/**
 * The cards that a number deals, the stock's order included.
 */
export interface Deal {
  deal: string;
  /**
   * Pile name to cards, bottom to top.
   */
  piles: {
    [k: string]: string[];
  };
}
export interface LiveGames {
  games: LiveSummary[];
}
/**
 * For each event, in order: the milliseconds since the deal, the cards home and the moves made.
 */
export interface Progress {
  progress: [number, number, number][];
}
/**
 * A game against its ghost. `winner` is a game's id; null until both have ended, and for a tie.
 */
export interface Challenge {
  challenger: Contender;
  ghost: Contender;
  decided: boolean;
  winner: string | null;
}
/**
 * A game at its best point: the most cards ever `home`, and the `moves` and `ms` that first took.
 */
export interface Contender {
  game: Summary;
  home: number;
  moves: number;
  ms: number;
}
export interface Challenges {
  challenges: Challenge[];
}
/**
 * The server at a glance, in words.
 */
export interface Overview {
  problems: string[];
  facts: Fact[];
  online: PlayerRef[];
  blocked_words: string[];
}
export interface Fact {
  name: string;
  value: string;
}
export interface HostPlayers {
  total: number;
  players: HostPlayer[];
}
/**
 * A player as a moderator sees them: a ban does not hide the name.
 */
export interface HostPlayer {
  player: PlayerRef;
  joined_at: number;
  played_at: number | null;
  moderator: boolean;
  name_locked: boolean;
  excluded: boolean;
  banned: boolean;
}
export interface OpenReports {
  reports: OpenReport[];
}
export interface OpenReport {
  id: string;
  at: number;
  author: PlayerRef;
  about: HostPlayer;
  reason: "name" | "cheating" | "other";
  game: string | null;
  note: string;
}
export interface HostClubs {
  clubs: HostClub[];
}
export interface HostClub {
  id: string;
  name: string;
  owner: PlayerRef;
  members: number;
}
export interface HostInvites {
  invites: HostInvite[];
}
export interface HostInvite {
  id: string;
  issued_at: number;
  bot: boolean;
  note: string;
  withdrawn: boolean;
  player: PlayerRef | null;
}
export interface ActionLog {
  actions: LoggedAction[];
}
export interface LoggedAction {
  at: number;
  action: string;
  by: PlayerRef | null;
  about: string;
  subject: string | null;
  name: string | null;
  refused: boolean;
}
export interface Lessons {
  lessons: Lesson[];
}
/**
 * One move to make. `refusals` says why the cards that it is about cannot go to other piles.
 */
export interface Lesson {
  title: string;
  variant: string;
  task: string;
  board: LessonBoard;
  legal: string[];
  answers: LessonAnswer[];
  refusals: {
    [k: string]: string;
  };
}
/**
 * A move that does what a lesson asks, the board after it, and what to say then.
 */
export interface LessonAnswer {
  move: string;
  board: LessonBoard;
  remark: string;
}
/**
 * A player's rating after each of their last 100 rated races, the oldest first.
 */
export interface RatingCurve {
  points: RatingPoint[];
}
export interface RatingPoint {
  at: number;
  value: number;
}
export interface Profile {
  id: string;
  name: string;
  bot: boolean;
  streak: Streak;
  statistics: {
    [k: string]: Statistics;
  };
  resumable: Summary[];
  history: PastSummary[];
  shared: {
    [k: string]: Figures;
  };
  best_games: {
    [k: string]: string;
  };
  house: boolean;
  rating: Rating | null;
  puzzle_rating: Rating | null;
}
/**
 * Days in a row with a daily won.
 */
export interface Streak {
  current: number;
  best: number;
}
/**
 * A player's figures in one variant. Games with hints count only under `hinted`.
 */
export interface Statistics {
  played: number;
  won: number;
  fewest_moves: number | null;
  best_ms: number | null;
  hinted: Figures;
}
export interface Figures {
  played: number;
  won: number;
  fewest_moves: number | null;
  best_ms: number | null;
}
/**
 * An ended game. A `voided` one counts in no table.
 */
export interface PastSummary {
  id: string;
  variant: string;
  player: PlayerRef;
  mode: "casual" | "daily" | "race";
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  moves: number;
  hinted: boolean;
  date: string | null;
  race: string | null;
  started_at: number;
  at: number;
  practice: boolean;
  ghost: boolean;
  shared: boolean;
  offline: boolean;
  voided: boolean;
}
export interface OnePuzzle {
  puzzle: Puzzle;
}
export interface Races {
  races: Race[];
}
/**
 * Ended games, roughly by ending time. Pass `cursor` as `after` for the next ones.
 */
export interface Results {
  results: PastSummary[];
  cursor: string;
}
/**
 * A page of an export of `total` games. While there are `more`, pass `cursor` as `after`.
 */
export interface Export {
  games: ExportedGame[];
  cursor: string;
  more: boolean;
  total: number;
}
/**
 * An ended game with its moves. While its deal is secret, `deal`, `played` and `times` are null.
 */
export interface ExportedGame {
  id: string;
  variant: string;
  player: PlayerRef;
  mode: "casual" | "daily" | "race";
  status: "playing" | "blocked" | "won" | "resigned" | "expired";
  home: number;
  moves: number;
  hinted: boolean;
  date: string | null;
  race: string | null;
  started_at: number;
  at: number;
  practice: boolean;
  ghost: boolean;
  shared: boolean;
  offline: boolean;
  voided: boolean;
  deal: string | null;
  played: string[] | null;
  times: number[] | null;
  by: string[] | null;
}
/**
 * Both lists are newest first.
 */
export interface PlayerSeasons {
  today: string;
  days: ScoredDay[];
  podiums: Podium[];
}
/**
 * A player's best attempt of one day.
 */
export interface ScoredDay {
  date: string;
  points: number;
  won: boolean;
}
/**
 * A rank of 1 to 3, out of `total` players, in a finished season's leaderboard of all variants.
 */
export interface Podium {
  season: string;
  rank: number;
  points: number;
  total: number;
}
export interface Info {
  version: string;
  now: number;
  timezone: string;
  invite_required: boolean;
  bots: boolean;
  reactions: string[];
  announcement: string | null;
  rules: string | null;
  contact: string | null;
}
export interface Variants {
  variants: VariantInfo[];
}
/**
 * A variant as data: enough to draw it, to explain it and to judge its moves.
 */
export interface VariantInfo {
  id: string;
  name: string;
  layout: string;
  decks: number;
  cards: number;
  piles: {
    [k: string]: "row" | "reserve" | "cell" | "heap" | "foundation" | "stock" | "waste";
  };
  foundations: {
    [k: string]: Foundation;
  };
  locks: {
    [k: string]: Lock;
  };
  rules: string[];
  guide: Guide;
  row_steps: number[];
  rows_wrap: boolean;
  runs: boolean;
  safe_moves: "once-directed" | "none" | "both-below";
}
export interface Foundation {
  suit: string;
  builds: string | null;
}
/**
 * What keeps a card in its cell.
 */
export interface Lock {
  piles: string[];
  until: string;
  condition: string;
}
/**
 * How hard a game is, and how to play it.
 */
export interface Guide {
  difficulty: number;
  label: string;
  summary: string;
  strategy: string[];
}
export interface Health {
  status: string;
}
export interface Errors {
  socket: Error;
  http: Problem;
}
/**
 * The request with this `id` was refused and changed nothing. `id` is null if it could not be read.
 */
export interface Error {
  type: "error";
  code:
    | "bad_request"
    | "unauthorized"
    | "forbidden"
    | "not_found"
    | "illegal_move"
    | "stale"
    | "game_over"
    | "name_taken"
    | "limit"
    | "rate_limited"
    | "unavailable"
    | "internal";
  message: string;
  seq?: number;
  retry_after?: number;
  id: number | null;
}
/**
 * Why a request was refused. `stale` comes with `seq`, and `rate_limited` with `retry_after`.
 */
export interface Problem {
  code:
    | "bad_request"
    | "unauthorized"
    | "forbidden"
    | "not_found"
    | "illegal_move"
    | "stale"
    | "game_over"
    | "name_taken"
    | "limit"
    | "rate_limited"
    | "unavailable"
    | "internal";
  message: string;
  seq?: number;
  retry_after?: number;
}
