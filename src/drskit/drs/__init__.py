"""Clausal form: its values, the operators of each PMB release, its rules and its codec."""
