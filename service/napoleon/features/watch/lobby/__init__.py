"""The lobby: live games and open races, kept up to date."""
