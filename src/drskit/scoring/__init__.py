"""Pairing documents, matching their facts, and adding up the counts."""
