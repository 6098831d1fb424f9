"""Screens that show any page, question or long answer, and the command bar."""
