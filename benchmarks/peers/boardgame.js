import { INVALID_MOVE } from "boardgame.io/dist/cjs/core.js";
import { Server } from "boardgame.io/dist/cjs/server.js";

import { deal, isLegal } from "./cards.js";

const cards = {
  name: "cards",
  // Its undo stack would be copied on every move.
  disableUndo: true,
  setup: () => ({ piles: deal() }),
  moves: {
    move({ G }, from, to) {
      if (!isLegal(from, to, (pile) => G.piles[pile].length)) return INVALID_MOVE;
      G.piles[to].push(G.piles[from].pop());
    },
  },
};

const server = Server({ games: [cards], origins: [] });
// `port` goes to Node's `listen` as it is, which is the only way to name a host.
const { appServer } = await server.run({ port: { port: 0, host: "127.0.0.1", backlog: 2048 } });
console.log(`serving at http://127.0.0.1:${appServer.address().port}`);
