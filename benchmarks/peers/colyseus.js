import process from "node:process";

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";

import { deal, isLegal } from "./cards.js";

const Pile = schema({ cards: t.array("uint8") }, "Pile");
const Board = schema({ seq: t.uint32(), piles: t.array(Pile) }, "Board");
const DAY_MS = 24 * 60 * 60 * 1000;

// Given a Redis socket, a move is stored before anyone hears of it. The moves of a tick share one write.
const redis = process.argv[2] && new Redis({ path: process.argv[2], enableAutoPipelining: true });

class Cards extends Room {
  onCreate() {
    // Patches go out with each move. A rate of 0 would give every room a 60 Hz timer to pay for.
    this.patchRate = DAY_MS;
    const board = new Board();
    board.seq = 0;
    for (const cards of deal()) {
      const pile = new Pile();
      pile.cards.push(...cards);
      board.piles.push(pile);
    }
    this.state = board;
    this.onMessage("move", (client, move) => this.move(client, move));
  }

  onJoin(client) {
    this.owner ??= client.sessionId;
  }

  move(client, { seq, from, to }) {
    const { piles } = this.state;
    const mayMove = client.sessionId === this.owner && seq === this.state.seq && !this.storing;
    if (!mayMove || !isLegal(from, to, (pile) => piles[pile].cards.length)) {
      client.error(422, "illegal move");
      return;
    }
    if (!redis) {
      this.apply(from, to);
      return;
    }
    this.storing = true;
    redis.xadd(this.roomId, `${seq + 1}-0`, "at", Date.now(), "move", `${from}-${to}`).then(() => {
      this.storing = false;
      this.apply(from, to);
    });
  }

  apply(from, to) {
    const { piles } = this.state;
    piles[to].cards.push(piles[from].cards.pop());
    this.state.seq++;
    this.broadcastPatch();
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define("cards", Cards);
await server.listen(0, "127.0.0.1", 2048);
console.log(`serving at http://127.0.0.1:${transport.server.address().port}`);
