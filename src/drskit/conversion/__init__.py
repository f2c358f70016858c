"""From a document as it was read to a checked meaning, and from one kind of meaning to another."""
