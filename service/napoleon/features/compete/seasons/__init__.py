"""Seasons: the points of the dailies, summed over each week and each month."""
