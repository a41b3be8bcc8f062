import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { deal, isLegal } from "./cards.js";

const Pile = schema({ cards: t.array("uint8") }, "Pile");
const Board = schema({ seq: t.uint32(), piles: t.array(Pile) }, "Board");
const DAY_MS = 24 * 60 * 60 * 1000;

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
    const mayMove = client.sessionId === this.owner && seq === this.state.seq;
    if (!mayMove || !isLegal(from, to, (pile) => piles[pile].cards.length)) {
      client.error(422, "illegal move");
      return;
    }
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
