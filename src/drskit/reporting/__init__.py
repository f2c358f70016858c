"""The HTML report: `documents` gathers what its script draws, and `figures` what its template sets."""
