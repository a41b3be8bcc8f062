"""What follows from the host's rulings on players and their games."""
