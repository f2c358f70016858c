"""drskit."""
