"""Draws the pictures of the adventures that come with Throwdown."""
