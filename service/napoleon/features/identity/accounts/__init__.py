"""What a player can do about their own account: devices, the cookie, export and deletion."""
