"""The rules that a DRS or a graph must obey."""
