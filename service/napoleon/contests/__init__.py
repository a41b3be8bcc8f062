"""The daily challenge, races, their standings, and who may see what while they run."""
