"""Matches: short rated races between players whom the server pairs, or against a house bot."""
