"""Pictures of DRSs and graphs.

`show.show` reads one document and returns a `picture.Picture`. The document gets there in three steps:

1. What to draw. Boxes become a `diagram.Diagram`, flat or by way of `implications` and `nesting`. A
   graph becomes a `network.Network`, and so does the `scoped` view.
2. Where it goes. `box_layout` places a diagram, and `graphviz` places a network. Both give a
   `scene.Scene` of shapes and text.
3. In which format. `renderers` writes a scene as text, SVG, TikZ, PNG or PDF.

`notation` spells variables, conditions and operators for all three.
"""
