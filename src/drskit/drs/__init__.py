"""Discourse Representation Structures as clauses, and the vocabulary of each PMB release."""
