"""What all formats share: the document, the contract of a codec, and lines, tokens and comments."""
