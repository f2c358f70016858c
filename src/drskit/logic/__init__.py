"""What a DRS means, in first-order logic.

`scopes` decides where each box and referent takes scope, and `reading` makes one of the `formulas` from that.
`syntax` writes a formula for NLTK or a prover, and `drt` turns it into one of NLTK's boxes.
"""
