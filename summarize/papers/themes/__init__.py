"""The forty methods of Harabagiu and Lacatusu (2010), and their parts."""
