"""Corpora: what each input is, which documents meet, and reading, checking and converting them."""
