"""The daily challenge: one proven deal a day for each variant, one attempt each, and the standings."""
