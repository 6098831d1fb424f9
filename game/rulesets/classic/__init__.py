"""Plain rock-paper-scissors, best of N."""
