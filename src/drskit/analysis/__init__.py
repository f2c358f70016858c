"""What is built on per-document results: studies, comparisons and breakdowns."""
