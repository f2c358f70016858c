"""DRSs as graphs, after Abzianidze, Bos and Oepen, *DRS at MRP 2020*.

- `choices`: the design choices that make an encoding, and the 13 encodings of the paper
- `encoder`: from a DRS to a graph
- `decoder`: from a graph back to a DRS
- `origins`: the variable, constant or clause behind each node and edge, which both can give
- `labels`: what the labels of a graph say about its nodes and edges
- `detection`: which encoding a file of graphs is in
"""
