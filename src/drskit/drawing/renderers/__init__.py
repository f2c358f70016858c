"""A scene in each format. A renderer knows nothing of DRSs."""
