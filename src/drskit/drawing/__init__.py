"""Pictures of DRSs and graphs.

A view (`box_layout`, or a `network` that Graphviz places) makes a `scene`, which `renderers` write.
"""
