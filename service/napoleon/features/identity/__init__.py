"""Who plays: players, their accounts and profiles, clubs, and moderation."""
