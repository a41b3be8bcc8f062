"""Keeps an attempt out of the tables if no hand could have played it, or if it repeats another."""
