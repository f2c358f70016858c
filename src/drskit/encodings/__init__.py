"""DRSs dressed up as graphs, after Abzianidze, Bos and Oepen, *DRS at MRP 2020*."""
