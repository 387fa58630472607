"""Topic themes (Harabagiu and Lacatusu 2010, section 3)."""
