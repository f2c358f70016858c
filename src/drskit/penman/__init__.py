"""Penman notation. It lies above SBN and the encodings, since it recognises and writes their graphs."""
