"""What a chat program shows for a link to the site."""
