"""Colyseus and boardgame.io: a small game on each, and a load client that speaks its wire protocol."""
