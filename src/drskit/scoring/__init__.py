"""Scores: their settings, the matching of facts, and the totals. Start reading at `evaluation`."""
