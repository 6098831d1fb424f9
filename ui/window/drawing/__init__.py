"""Turns values into pixels, and decides nothing."""
