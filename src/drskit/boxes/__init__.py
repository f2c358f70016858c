"""The structure of a DRS, whichever notation it is written in.

`scope` has the table of operators, `model` the boxes and what they hold, `subordination` the order that
decides what is accessible from where, and `tree` the boxes as a tree, for translating.
"""
