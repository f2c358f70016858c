"""Graphs of any framework: their values and rules, and the formats MRP and Penman."""
