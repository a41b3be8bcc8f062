/** @import {Visit} from "../types.js" */
import { heading, renderPage } from "../features/lists/lists.js";
import { html, link, panel } from "../lib/html.js";
import { setTitle } from "../lib/router.js";

/** @param {Visit} visit */
export function show({ root }) {
  setTitle("Your data");
  const panels = [
    panel(
      "What is stored",
      html`<p>
          Watching stores nothing about you. Once you play, the server keeps your names, past and present;
          every move of your games, with its time; your races, clubs, ratings and answers to puzzles; reports
          by or about you; and whether your games are listed. For each device it keeps the kind of browser,
          the day it was added, and a hash of its token.
        </p>
        <p>
          Your browser keeps your token, your settings, and your latest games, so that you can play offline.
          One cookie holds a copy of the token, so that you stay signed in. There is no tracking, and nothing
          is loaded from other sites.
        </p>
        <p>
          Your network address is used only to limit abuse. It is not stored with your player, though the
          host's own web server may log it.
        </p>`,
    ),
    panel(
      "Who can see it",
      html`<p>
          <strong>Anyone</strong> can see your present name, your statistics, your results and your games,
          live or as replays, and programs can collect them. The cards of a daily or a race stay hidden until
          it closes, except from those who have won it, and in exhibition races. No public list holds the
          games of a private or club race, and a setting keeps your others out too.
        </p>
        <p>
          <strong>A club's members</strong> see its members, tables and events. A private race is shown to
          those who have its link.
        </p>
        <p>
          <strong>You</strong> see your devices and, in your download, your earlier names.
          <strong>The host</strong>, who runs this server, can see everything that is stored.
        </p>`,
    ),
    panel(
      "Fair play",
      html`<p>
          <strong>Prevented:</strong> illegal moves, a second attempt by the same player, hints in a contest,
          and seeing another's cards before you have won.
        </p>
        <p>
          <strong>Detected:</strong> an attempt at a daily that is faster than a hand can play, or that
          repeats another player's earlier line. It is held out of the standings until a moderator releases
          it. You are told, and can ask for a review; no other player is told. Moderators see figures made
          from your moves and their times. No address or fingerprint is used, and no figure bans anyone.
        </p>
        <p><strong>Neither:</strong> a second account, or a patient person who follows a solver.</p>`,
    ),
    panel(
      "Taking it, or deleting it",
      html`<p>${link("/profile", "Your profile")} lets you download all of it, or delete your player.</p>
        <p>
          Deleting erases every name that you have had, and signs out every device. Your games stay, as those
          of “Deleted player”, so that nobody else's rank moves. Names that you gave to clubs stay too.
          Backups made earlier hold your names until the host discards them, and nothing recalls what others
          have copied.
        </p>`,
    ),
  ];
  renderPage(root, [heading("Privacy", "Your data"), html`<div class="stack">${panels}</div>`], "prose");
}
